import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { GameMessage } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { readLines } from './lines';
import { Reading } from './reading';
import { secondsOf, stepUnit, timeScale } from './table/clock';

/** The frames from which a log's unit of time is judged. */
const SAMPLE_FRAMES = 100;

/** It changes a message in place. */
export type ToSeconds = (message: GameMessage | undefined) => GameMessage | undefined;

/** A log counts seconds, but `Date.now()` is what many have to hand. Only a log that seems to count otherwise gets an assumption. */
export async function logClock(reading: Reading): Promise<ToSeconds> {
  const frames = await firstFrames(reading);
  const times = frames.map(({ time }) => time);
  const trial = new Reading(reading.file, reading.options, reading.report.format);
  const scale = timeScale(times, { usuallySeconds: true }, trial);
  if (scale.unit !== 's' || reading.options.timeUnit || trial.assumed('timeUnit')?.doubtful) {
    reading.report.assumptions.push(...trial.report.assumptions);
  }
  if (scale.unit === 's') return (message) => message;
  const steps = frames.flatMap(({ dt }) => dt ?? []);
  // A game's own step may be in seconds all the same.
  const stepsPerSecond = stepUnit(steps, times, scale.perSecond) ?? 1;
  return (message) => {
    const timed = (message ?? {}) as { time?: number; dt?: number; start?: number; end?: number };
    for (const field of message?.type === 'incomplete' ? (['start', 'end'] as const) : (['time'] as const)) {
      if (timed[field] !== undefined) timed[field] = secondsOf(timed[field], scale);
    }
    if (message?.type === 'frame' && message.dt !== undefined) message.dt /= stepsPerSecond;
    return message;
  };
}

async function firstFrames({ file }: Reading): Promise<Frame[]> {
  const frames: Frame[] = [];
  for await (const lines of readLines(file)) {
    for (const { text } of lines) {
      try {
        const message = text.includes('"frame"') ? parseMessage(text) : undefined;
        if (message?.type === 'frame' && frames.push(message) === SAMPLE_FRAMES) return frames;
      } catch (error) {
        // The reading proper says which line it is.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
  return frames;
}
