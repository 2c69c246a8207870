import { InputError, messageOf } from '../../protocol/errors';
import { playTape } from './play';
import type { FromPlayer, ToPlayer } from './process';

/** The process in which a tape is played. However it is told to stop, it closes its browser first. */

const cancelled = new AbortController();
const cancel = (): void => cancelled.abort();
const send = (message: FromPlayer): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

process.on('disconnect', cancel).on('SIGINT', cancel).on('SIGTERM', cancel).on('SIGHUP', cancel);
process.on('message', async (message: ToPlayer) => {
  if (message === 'cancel') return cancel();
  try {
    const onProgress = (time: number): void => void send({ time });
    await send({ played: await playTape(message.tape, { ...message.options, signal: cancelled.signal, onProgress }) });
  } catch (error) {
    const isInput = error instanceof InputError;
    await send({ error: messageOf(error), isInput, flagAdvice: isInput ? error.flagAdvice : undefined });
  }
  process.exit();
});
