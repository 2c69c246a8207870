import { counted, duration, figure, lasting, moment, percent, quoted } from './units';
import type { Wordings } from './wording';

const GUARD = 'Guard divisions and normalisations against zero, and keep the last valid pose.';
const PARTS = { position: 'position', rotation: 'rotation', fov: 'field of view', height: 'view height' };

/** Rules about the numbers themselves, and about the machine. */
export const DATA_WORDS: Wordings<'invalid-transform' | 'time-step' | 'over-budget'> = {
  'invalid-transform': {
    headline: "The camera's pose or lens is impossible",
    message: ({ part, value }, { start, count }) => {
      const flaw =
        part === 'length'
          ? `rotation had a length of ${percent(value)} of 1`
          : `${PARTS[part]} was ${figure(value)}${part === 'fov' && Number.isFinite(value) ? '°' : ''}`;
      return `The ${flaw} for ${counted(count, 'frame')} from ${moment(start)}.`;
    },
    fix: ({ part, value }) => {
      if (part === 'length') return 'Normalise the quaternion after multiplying or blending.';
      return Number.isFinite(value)
        ? 'Clamp the field of view, after every change, to well inside 0° and 180°.'
        : GUARD;
    },
    evidence: ({ part }) => (part === 'fov' ? ['fov'] : ['speed', 'dt']),
    causes: {
      'bad-dt': {
        headline: 'A bad dt spoils the pose',
        text: ({ dt }) => `The frame's dt was ${figure(dt)}.`,
        fix: 'Pass dt to every update, and skip an update whose dt is not positive.',
      },
      target: {
        headline: 'The camera follows a target whose position is invalid',
        text: ({ target }) => `The position of ${quoted(target)} was invalid too.`,
        fix: "Mend the target's position, and keep the camera's last valid pose meanwhile.",
      },
      stage: {
        headline: 'A stage gives an invalid pose',
        text: ({ stage }) => `It first went bad in the ${quoted(stage)} stage.`,
        fix: GUARD,
      },
      'zero-vector': {
        headline: 'The camera looks at its own position',
        text: 'The camera was at its own look-at point.',
        fix: 'Keep the boom longer than zero, or keep the last rotation while it is not.',
      },
    },
  },
  'time-step': {
    headline: 'The time step is wrong',
    message: (step, telling) => {
      const { start, count } = telling;
      if (step.form === 'pace') return `Game time ran at ${figure(step.timesRealTime)}× real time ${lasting(telling)}.`;
      if (step.form === 'not positive')
        return `dt was ${figure(step.dt)} for ${counted(count, 'frame')} from ${moment(start)}.`;
      if (step.form === 'all long') return `Every step from ${moment(start)} on was about ${duration(step.dt)} long.`;
      return `One step of ${duration(step.dt)} ended at ${moment(step.time)}; the usual step is ${duration(step.usualDt)}.`;
    },
    fix: ({ form }) => {
      if (form === 'pace')
        return 'Measure dt instead of assuming it. If the run is not meant to keep real time, declare it `simulated`.';
      if (form === 'not positive')
        return 'Take dt from a monotonic clock once a frame, and skip the update when it is not positive.';
      return 'If the game stalled, clamp its dt. If only the log did, mark the frames as dropped.';
    },
    evidence: ({ form }) => (form === 'long' ? ['dt', 'speed'] : ['dt']),
    causes: {
      'idle-time': {
        headline: 'A stall reaches the game as one long step',
        text: 'A stall or idle time reached the game as one step.',
        fix: 'Clamp dt to about 0.1 s, and reset the clock after loading or idling.',
      },
      stall: {
        headline: 'The page stalled',
        text: 'Nothing leapt ahead in that frame, so the game clamps its step or was at rest.',
        fix: 'The camera needs no change. If players see it, profile the page.',
      },
      milliseconds: {
        headline: 'dt is in milliseconds',
        text: 'dt is in milliseconds, not seconds.',
        fix: 'Divide dt by 1,000.',
      },
    },
  },
  'over-budget': {
    headline: 'Camera code runs past its time budget',
    message: ({ zone, budget, cost }, telling) =>
      `${quoted(zone)} ran past its ${figure(budget * 1000)} ms budget ${lasting(telling)}, taking up to ${figure(cost * 1000)} ms.`,
    fix: 'Open one of these frames in the profiler, and spread the costly work over several frames.',
    evidence: ['dt'],
    causes: {
      'busy-machine': {
        headline: 'A busy machine slows the whole frame',
        text: ({ slowdown }) => `The rest of the frame was ${figure(slowdown)} times slower than usual too.`,
        fix: 'Measure again on a machine that has nothing else to do.',
      },
    },
  },
};
