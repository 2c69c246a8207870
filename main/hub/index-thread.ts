import { parentPort } from 'node:worker_threads';
import { createPasses, type PassCall } from '../../core/index/passes';
import { messageOf } from '../../protocol/errors';

/** The entry of the thread that `indexersInThread` starts. It answers each call in turn. */

const answer = createPasses();
parentPort?.on('message', (call: PassCall) => {
  try {
    parentPort?.postMessage(answer(call));
  } catch (error) {
    parentPort?.postMessage(messageOf(error));
  }
});
