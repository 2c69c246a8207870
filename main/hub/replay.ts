import type { Block } from '../../core/block/block';
import { InputError, overLimit } from '../../protocol/errors';
import type { ReplayRange } from '../../protocol/messages';
import type { GameLink, GameRun } from './game-run';

/** Seven minutes at 240 Hz, or one of a very heavy game. */
const MAX_FRAMES = 100_000;
const MAX_BYTES = 512 * 2 ** 20;

/** How far back a game can replay. It throws if it cannot at all. */
export function replaySeconds({ connection }: GameRun): number {
  if (!connection) throw new InputError('the game is not connected');
  if (!connection.status?.replaySeconds) throw new InputError('the game has not called scope.replay');
  return connection.status.replaySeconds;
}

/** Has the game simulate a range again, a slice at a time. Only one replay of a game may be under way. */
export async function* replay(run: GameRun, range: ReplayRange): AsyncGenerator<Block> {
  const keptSeconds = replaySeconds(run);
  const connection = run.connection as GameLink;
  const arrived: Block[] = [];
  let frames = 0;
  let bytes = 0;
  let endTime = Number.NEGATIVE_INFINITY;
  connection.onReplayed = (block) => {
    frames += block.frameCount;
    bytes += block.rows.reduce((sum, { numbers }) => sum + numbers.byteLength, 0);
    if (block.frameCount === 0 || frames > MAX_FRAMES || bytes > MAX_BYTES) return;
    arrived.push(block);
    endTime = block.time(block.frameCount - 1);
  };
  try {
    let asked = connection.ask({ type: 'replay', range });
    for (let slices = 1, more = true; more; slices++) {
      const answer = await asked;
      if (answer.refused !== undefined) throw new InputError(`the replay failed: ${answer.refused}`);
      if (bytes > MAX_BYTES) throw overLimit('MiB in a replay', MAX_BYTES / 2 ** 20);
      if (Math.max(frames, slices) > MAX_FRAMES) throw overLimit('frames in a replay', MAX_FRAMES);
      more = answer.more === true;
      if (more) {
        // The game plays the next slice while the caller works on this one, and may give up on the rest.
        asked = connection.ask({ type: 'replay' });
        asked.catch(() => {});
      }
      yield* arrived.splice(0);
    }
  } finally {
    connection.onReplayed = undefined;
  }
  if (!(endTime >= range.from)) {
    throw new InputError(`the game has no frame of that range to replay: it keeps its last ${keptSeconds} s`);
  }
}
