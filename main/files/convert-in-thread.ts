import { Worker } from 'node:worker_threads';
import { InputError } from '../../protocol/errors';
import type { Converter } from './convert';
import type { ThreadMessage } from './convert-thread';

/** Converts in a thread of its own, so that a large file does not hold up live games. `script` is its entry. */
export function convertInThread(script: string): Converter {
  return (conversion, onProgress, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const worker = new Worker(script, { workerData: conversion });
      // It is asked and not ended, so that it removes its temporary file.
      signal.addEventListener('abort', () => worker.postMessage('cancel'));
      worker.on('error', reject);
      worker.on('message', (message: ThreadMessage) => {
        if ('progress' in message) return onProgress(message.progress);
        if ('done' in message) resolve(message.done);
        else reject(new InputError(message.error));
        void worker.terminate();
      });
    });
}
