import fc from 'fast-check';

// Property tests give the same cases on every run. SEED explores others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 7420) });
