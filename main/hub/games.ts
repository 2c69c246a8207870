import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import { LIMITS } from '../../protocol/limits';
import type { GameMessage, Hello } from '../../protocol/messages';
import { CloseCode } from '../../protocol/versions';
import { GameConnection, type GameHost, HubFullError } from './game-connection';
import { type GameLink, GameRun } from './game-run';
import type { RunServices } from './indexing';

/** Older runs are still on disk, and open from the recent recordings. */
const ENDED_RUNS_KEPT = 16;

/**
 * The games that are connected, and those that lately were. It emits `run` for a new run, `joined`, `left` and `heard` with a
 * run, `refused` whenever a game is turned away, `alert` with the text of a refusal or a skipped message that has no run, and `change`.
 */
export class Games extends EventEmitter implements GameHost {
  readonly runs = new Set<GameRun>();

  constructor(
    private readonly services: RunServices,
    private readonly choosePath: (hello: Hello) => string,
  ) {
    super();
  }

  get connected(): GameRun[] {
    return [...this.runs].filter((run) => run.connection);
  }

  accept(socket: WebSocket): void {
    new GameConnection(socket, this);
  }

  join(hello: Hello, connection: GameLink): GameRun {
    let run = [...this.runs].find((known) => hello.run !== undefined && known.hello.run === hello.run);
    // The old socket of a game that has reconnected can look alive for minutes.
    run?.connection?.refuse(CloseCode.replaced, 'the same run has connected again');
    if (this.connected.length >= LIMITS.games) throw new HubFullError(`more than the limit of ${LIMITS.games} games`);
    if (!run) {
      run = new GameRun(hello, this.services, () => this.choosePath(hello));
      run.on('change', () => this.emit('change'));
      this.emit('run', run);
    }
    this.runs.add(run);
    run.attach(connection);
    this.emit('joined', run);
    this.emit('change');
    return run;
  }

  heard(run: GameRun, message: GameMessage): void {
    this.emit('heard', run, message);
  }

  skipped(text: string): void {
    this.emit('alert', `From a game that has just connected: ${text}`);
  }

  left(run: GameRun | undefined, refusal: string | undefined): void {
    if (run) run.connection = undefined;
    if (refusal) this.emit('refused');
    if (!run || (refusal && run.store.count === 0)) {
      // An agent that is refused tries again and again. That must not leave a run and a file each time.
      if (run) this.remove(run);
      if (refusal) this.emit('alert', `${run ? `The game "${run.hello.name}"` : 'A game'} was refused: ${refusal}`);
      return;
    }
    if (refusal) run.emit('alert', `The connection was closed: ${refusal}`);
    if (refusal) run.addGap(`the hub turned the game away: ${refusal}`);
    run.finish();
    const ended = [...this.runs].filter((other) => !other.connection && other.readers === 0);
    for (const old of ended.slice(0, -ENDED_RUNS_KEPT)) if (old !== run) this.remove(old);
    this.emit('left', run);
    this.emit('change');
  }

  remove(run: GameRun): void {
    run.dispose();
    this.runs.delete(run);
    this.emit('change');
  }

  /** The recordings are complete at once. It resolves when they have their indexes too. */
  async close(): Promise<void> {
    for (const run of this.connected) run.connection?.drop();
    for (const run of this.runs) run.dispose();
    await Promise.all([...this.runs].map((run) => run.indexed));
  }
}
