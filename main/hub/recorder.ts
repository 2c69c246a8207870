import { accessSync, constants, existsSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, withAdvice } from '../../protocol/errors';
import { loadCodecs } from '../files/codecs';
import { systemReason } from '../files/disk-file';
import { openFile } from '../files/open';
import { saveFormatOf, saveSource } from '../files/save';
import { setAside, withSuffix } from '../files/set-aside';
import type { GameRun } from './game-run';
import { Games } from './games';
import { type Indexers, indexersInline } from './indexers';
import { type ListenOptions, listen } from './server';

/** A refused game tries again for ever, perhaps with a new reason each time. */
const MAX_REPORTED = 100;

export interface RecorderOptions extends ListenOptions {
  /** The first run's file. Later runs get `-2`, `-3` and so on before the extension. */
  out: string;
  indexers?: Indexers;
  onAlert?(text: string): void;
}

interface Recorded {
  path: string;
  frames: number;
  /** The recording stopped early. */
  failed: boolean;
}

export interface Recorder {
  agentUrl: string;
  /** Resolves when a game has left or was turned away, and no other is connected. */
  idle: Promise<void>;
  close(): Promise<{ runs: Recorded[]; turnedAway: boolean }>;
}

/** A hub with no viewer: it records each game that connects. */
export async function startRecorder(options: RecorderOptions): Promise<Recorder> {
  const { out, indexers = indexersInline(), onAlert = () => {} } = options;
  checkWritable(out);
  const extension = saveFormatOf(out) ?? 'mcap';
  // Other formats cannot outlive a crash, so they are made from a recording at the end.
  const suffix = extension === 'mcap' ? '' : '.mcap';
  let fileCount = 0;
  const nextPath = (): string => {
    if (++fileCount === 1) return out + suffix;
    const numbered = withSuffix(out, `-${fileCount}`);
    return existsSync(numbered) || existsSync(numbered + suffix) ? nextPath() : numbered + suffix;
  };
  const games = new Games({ codecs: await loadCodecs(), indexers, config: () => ({}) }, nextPath);
  const runs = new Set<GameRun>();
  const reported = new Set<string>();
  const report = (text: string): void => {
    if (reported.has(text) || reported.size >= MAX_REPORTED) return;
    reported.add(text);
    onAlert(text);
  };
  games.on('alert', report);
  games.on('run', (run: GameRun) => run.on('alert', onAlert).once('recorded', () => runs.add(run)));
  let turnedAway = false;
  let onIdle = (): void => {};
  const idle = new Promise<void>((resolve) => (onIdle = resolve));
  // A game that reconnects leaves its old socket and joins again in one turn, which is not leaving.
  const left = (): void => queueMicrotask(() => games.connected.length === 0 && onIdle());
  games.on('left', left).on('refused', () => {
    turnedAway = true;
    left();
  });
  const server = await listen(options, {
    agent: (socket) => games.accept(socket),
    refused({ reason, flagAdvice }) {
      report(withAdvice(`A game was refused: ${reason}`, flagAdvice));
      left();
    },
  });
  try {
    // Only once it has the port: without it, another recorder may be writing there.
    for (const aside of [...new Set([out, out + suffix])].map(setAside)) {
      if (aside) onAlert(`the earlier run was moved to ${aside}`);
    }
  } catch (error) {
    await server.close();
    throw error;
  }

  async function close(): ReturnType<Recorder['close']> {
    await Promise.all([games.close(), server.close()]);
    indexers.close();
    const recorded: Recorded[] = [];
    for (const { store, frameCount } of runs) {
      const recording = store.path as string;
      const path = store.failure ? recording : recording.slice(0, recording.length - suffix.length);
      if (path !== recording) {
        await saveSource(await openFile(recording), path);
        rmSync(recording);
      }
      recorded.push({ path, frames: frameCount, failed: store.failure !== undefined });
    }
    return { runs: recorded, turnedAway };
  }

  return { agentUrl: server.agentUrl, idle, close };
}

/** Now, and not when a game has been played for an hour. */
function checkWritable(path: string): void {
  try {
    accessSync(existsSync(path) ? path : dirname(resolve(path)), constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${systemReason(error)}`);
  }
  if (existsSync(path) && statSync(path).isDirectory()) throw new InputError(`cannot write ${path}: it is a folder`);
}
