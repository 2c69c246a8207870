import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { Tape } from '../../core/tape/tape';
import { InputError } from '../../protocol/errors';
import type { Played, PlayOptions } from './play';
import { ReplayedTake } from './take';

export type ToPlayer = { tape: Tape; options: Omit<PlayOptions, 'signal' | 'onProgress'> } | 'cancel';
export type FromPlayer =
  { time: number } | { played: Played } | { error: string; isInput: boolean; flagAdvice?: string };

/** Playwright's. An Electron may have an older one built in. */
const LEAST_NODE = 20;

/** Plays a tape in a process of its own, since Playwright may end the one that it runs in. It waits until that has gone. */
export function playInProcess(tape: Tape, { signal, onProgress, ...options }: PlayOptions): Promise<Played> {
  signal.throwIfAborted();
  const isTooOld = Number.parseInt(process.versions.node, 10) < LEAST_NODE;
  const child = fork(join(options.dist, 'main', 'replay-process.cjs'), {
    execPath: isTooOld ? 'node' : undefined,
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  // A process that has gone says why by its end.
  const send = (message: ToPlayer): void => void child.send(message, () => {});
  const cancel = (): void => send('cancel');
  signal.addEventListener('abort', cancel);
  return new Promise<Played>((resolve, reject) => {
    let outcome: Exclude<FromPlayer, { time: number }> | undefined;
    let complaint = '';
    child.stderr?.on('data', (text) => (complaint ||= String(text).trim()));
    child.on('spawn', () => send({ tape, options }));
    child.on('message', (message: FromPlayer) => {
      if ('time' in message) onProgress?.(message.time);
      else outcome = message;
    });
    child.on('error', ({ message }) =>
      reject(new InputError(`a replay needs Node ${LEAST_NODE} or later, which did not start: ${message}`)),
    );
    child.on('close', (code, ender) => {
      if (signal.aborted) reject(signal.reason);
      else if (!outcome)
        reject(new InputError(`the replay's process ended early: ${complaint || (ender ?? `exit ${code}`)}`));
      else if ('played' in outcome)
        resolve({ ...outcome.played, take: Object.assign(new ReplayedTake(), outcome.played.take) });
      else reject(outcome.isInput ? new InputError(outcome.error, outcome.flagAdvice) : new Error(outcome.error));
    });
  }).finally(() => signal.removeEventListener('abort', cancel));
}
