import { join } from 'node:path';
import { utilityProcess } from 'electron';
import { InputError } from '../../protocol/errors';
import type { HubCalls } from './hub-process';

/** The hub's process, as the main process sees it. */
export class HubClient {
  /** It is told where Electron is, for replays on a machine with no browser. */
  private readonly child = utilityProcess.fork(join(__dirname, 'hub-process.cjs'), [], {
    serviceName: 'Camscope hub',
    env: { ...process.env, CAMSCOPE_ELECTRON: process.execPath },
  });
  private readonly waiting = new Map<number, (reply: { result?: unknown; error?: string }) => void>();
  private nextId = 0;
  private exited = false;

  constructor(onExit: () => void) {
    this.child.on('message', (reply) => this.waiting.get(reply.id)?.(reply));
    this.child.on('exit', () => {
      this.exited = true;
      for (const settle of this.waiting.values()) settle({ error: 'the hub has stopped' });
      onExit();
    });
  }

  call<Name extends keyof HubCalls>(
    name: Name,
    argument: Parameters<HubCalls[Name]>[0],
  ): Promise<Awaited<ReturnType<HubCalls[Name]>>> {
    if (this.exited) return Promise.reject(new InputError('the hub has stopped'));
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, error }) => {
        this.waiting.delete(id);
        if (error === undefined) resolve(result as Awaited<ReturnType<HubCalls[Name]>>);
        else reject(new InputError(error));
      });
      this.child.postMessage({ id, name, argument });
    });
  }
}
