import { reasonOf } from './batch-writer';
import { inBackground, later } from './platform';

/** Less than a hub waits for an answer. */
const PATIENCE_MS = 2000;

/** What a game's function gave, if that is a promise. Its rejection can then no longer end the game. */
export function pending(result: unknown): Promise<unknown> | undefined {
  if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return undefined;
  const promise = Promise.resolve(result);
  promise.catch(() => {});
  return promise;
}

/** Answers once, with the reason for a failure. Work that takes long is taken to be going well, and may yet be `late`. */
export function answerWhenDone(
  work: Promise<unknown>,
  answer: (failure?: string) => void,
  late: (failure: string) => void,
): void {
  let answered = false;
  const settle = (failure?: string): void => {
    clearTimeout(timer);
    if (!answered) answer(failure);
    else if (failure !== undefined) late(failure);
    answered = true;
  };
  const timer = inBackground(later(() => settle(), PATIENCE_MS));
  work.then(
    () => settle(),
    (error) => settle(reasonOf(error)),
  );
}
