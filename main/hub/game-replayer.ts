import type { AnalysisConfig } from '../../core/analysis/config';
import type { Block } from '../../core/block/block';
import type { Take } from '../../core/compare/take';
import { type Mismatch, mismatch, type Track, trackPoint } from '../../core/compare/track';
import { TimeOrder } from '../../core/model/order';
import { SpaceConverter } from '../../core/space';
import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { LogMessage, Note, ReplayRange } from '../../protocol/messages';
import { measureTake } from '../replay/experiment';
import type { GameLink, GameRun } from './game-run';
import { ReplayedFrames } from './replayed-frames';
import type { Attempt, Replayed, Replayer } from './replayer';
import { messagesOf } from './run-messages';

/** A game keeps a little more than it says: back to a saved state. */
const REACH_MARGIN_SECONDS = 3;

/** A range replayed with nothing changed. It is checked against the recording once, for all the what-ifs on it. */
interface Baseline {
  key: string;
  /** The level and the declarations, which a replay does not send again. */
  notes: Note[];
  take: Take;
  mismatch?: Mismatch;
}

/** Has a running game that called `scope.replay` simulate a range again. */
export class GameReplayer implements Replayer {
  private last: Baseline | undefined;

  constructor(private readonly run: GameRun) {}

  async replay({ from, to, values, hz, config }: Attempt): Promise<Replayed> {
    const { start } = this.run.stretch;
    if (to < start) throw new InputError("the game's clock has started again since that range, so it cannot replay it");
    const range = { from: Math.max(from, start), to: Math.min(to, this.run.time ?? to), values, hz };
    const baseline = await this.baseline(range, config);
    return {
      played: baseline.take,
      mismatch: baseline.mismatch,
      ...(await this.measure(range, baseline.notes, config)),
    };
  }

  private async baseline({ from, to }: ReplayRange, config: AnalysisConfig): Promise<Baseline> {
    const { run } = this;
    const key = JSON.stringify([from, to, config]);
    if (this.last?.key === key) return this.last;
    const reach = (run.time ?? 0) - replaySeconds(run) - REACH_MARGIN_SECONDS;
    const space = new SpaceConverter(run.hello.space);
    const notes: Note[] = [];
    const recorded: Track = [];
    for await (const group of messagesOf(run, Math.max(from, Math.min(reach, to - REACH_MARGIN_SECONDS)), to)) {
      for (const message of group) {
        const point = message.type === 'frame' && trackPoint(message, space);
        if (point) recorded.push(point);
        else if (message.type !== 'frame' && message.type !== 'tape') notes.push(message);
      }
    }
    const { take } = await this.measure({ from, to }, notes, config);
    const replayed = recorded.filter(({ time }) => time >= take.summary.start && time <= to);
    if (take.track.length === 0) throw new InputError("the replay has no camera: report it inside the replay's step");
    if (replayed.length === 0)
      throw new InputError('the recording has no camera in that range to check a replay against');
    this.last = { key, notes, take, mismatch: mismatch(replayed, take.track) };
    return this.last;
  }

  private async measure(
    range: ReplayRange,
    notes: Note[],
    config: AnalysisConfig,
  ): Promise<Pick<Replayed, 'take' | 'messages'>> {
    const blocks: Block[] = [];
    const { run } = this;
    // A replay starts at a saved state, which is before its range.
    const framesOf = (block: Block): Frame[] =>
      block.time(block.frameCount - 1) < range.from ? [] : block.frames().filter(({ time }) => time >= range.from);
    async function* asTheyCome(): AsyncGenerator<LogMessage[]> {
      const order = new TimeOrder();
      yield order.merge(notes, []);
      for await (const block of replay(run, range)) {
        blocks.push(block);
        yield order.merge([], framesOf(block));
      }
    }
    // How long a replayed frame took says nothing about the change.
    const take = await measureTake(asTheyCome(), {
      ...config,
      rules: { ...config.rules, 'over-budget': { severity: 'off' } },
    });
    return {
      take,
      async *messages() {
        for (const block of blocks) yield framesOf(block);
      },
    };
  }
}

/** How far back a game can replay. It throws if it cannot at all. */
function replaySeconds({ connection }: GameRun): number {
  if (!connection) throw new InputError('the game is not connected');
  if (!connection.status?.replaySeconds)
    throw new InputError('the game has not called scope.replay, nor sent replaySeconds in its status');
  return connection.status.replaySeconds;
}

/** Has the game simulate a range again, a slice at a time. Only one replay of a game may be under way. */
async function* replay(run: GameRun, range: ReplayRange): AsyncGenerator<Block> {
  const keptSeconds = replaySeconds(run);
  const connection = run.connection as GameLink;
  const arrived = new ReplayedFrames(run.stretch.offset);
  connection.onReplayed = (replayed) => arrived.add(replayed);
  try {
    let asked = connection.ask({ type: 'replay', range });
    for (let more = true; more; ) {
      const answer = await asked;
      if (answer.refused !== undefined) throw new InputError(`the replay failed: ${answer.refused}`);
      const blocks = arrived.takeSlice();
      more = answer.more === true;
      if (more) {
        // The game plays the next slice while the caller works on this one, and may give up on the rest.
        asked = connection.ask({ type: 'replay' });
        asked.catch(() => {});
      }
      yield* blocks;
    }
  } finally {
    connection.onReplayed = undefined;
  }
  if (!(arrived.endTime >= range.from)) {
    throw new InputError(`the game has no frame of that range to replay: it keeps its last ${keptSeconds} s`);
  }
}
