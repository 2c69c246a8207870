import type { Turn } from '../../protocol/tape/format';

/** Milliseconds. A longer tick was a stall, which the game may have clamped. It stays one tick, at any rate. */
const STALL_MS = 100;

/** The same input, timers and loads at their own times, among even ticks in place of the recorded ones. */
export function atRate(turns: Turn[], hz: number): Turn[] {
  const tickMs = 1000 / hz;
  const made: Turn[] = [];
  let waiting: Turn[] = [];
  /** Of the last tick that was recorded, and of the last that was made. */
  let [recordedMs, madeMs] = [Number.NaN, Number.NaN];
  for (const turn of turns) {
    const { cause, ms } = turn;
    if (cause.kind !== 'tick') {
      waiting.push(turn);
      continue;
    }
    const [count, passedMs] = [waiting.length, ms - recordedMs];
    // What came between two ticks is spread over that time, and reads the clock as it then stands.
    const release = (untilMs: number): void => {
      while (waiting.length > 0) {
        const atMs = recordedMs + (passedMs * (count - waiting.length + 1)) / (count + 1);
        if (atMs > untilMs) return;
        made.push({ ...(waiting.shift() as Turn), ms: atMs, nows: [], dates: [] });
      }
    };
    if (passedMs <= STALL_MS) {
      for (let part = 1; madeMs + tickMs <= ms; part++) {
        madeMs += tickMs;
        release(madeMs);
        const step = cause.step && { seconds: 1 / hz, held: false, wasHidden: false };
        const index = turn.index + 1 / (part + 1);
        made.push({ ...turn, cause: { ...cause, step }, index, ms: madeMs, nows: [], dates: [], requests: [] });
      }
      release(ms);
      // A gamepad's state must not be lost with a tick that is left out.
      if (turn.states.length > 0) made.push({ ...turn, cause: { kind: 'script', sign: '' }, ms: madeMs });
    } else {
      const owedSeconds = (recordedMs - madeMs) / 1000 || 0;
      const step = cause.step && { ...cause.step, seconds: cause.step.seconds + owedSeconds };
      for (const each of waiting) made.push(each);
      made.push({ ...turn, cause: { ...cause, step } });
      madeMs = ms;
    }
    waiting = [];
    recordedMs = ms;
  }
  return made;
}
