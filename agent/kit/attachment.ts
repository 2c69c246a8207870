import { toJson } from '../../protocol/json';
import type { Scope } from '../api';
import { disabledScope } from '../disabled';
import { IN_PAGE } from '../in-page';
import { helloOf, openScope, urlOf } from '../scope';
import { announce } from '../tuning/page-tuning';
import type { Workings } from '../workings';
import type { Engine, Options } from './engine';
import { Game } from './game';
import { PlayerInput } from './input';
import { type FrameSource, GameLoop } from './loop';
import type { Undo } from './patch';
import { plainTimekeeper, type Timekeeper } from './timekeeper';

/** Seconds between two reports of which target is followed and which could be. */
const STATUS_SECONDS = 0.5;

/** Everything that Camscope has done to a page, and the way back. It holds the clock from the start, and dials once it has an engine. */
export class Attachment {
  readonly scope: Scope;
  isClosed = false;
  hasTape = false;
  game: Game | undefined;
  private readonly options: Options = {};
  private readonly input: PlayerInput;
  private readonly undo: Undo[] = [];
  private loop: Undo[] = [];
  private secondsToStatus = 0;
  private toldStatus = '';

  /** Nothing, if the options cannot be used. */
  static open(options: Options, timekeeper = plainTimekeeper(false), transport = IN_PAGE): Attachment | undefined {
    const workings = openScope(options, transport);
    if (!workings) return undefined;
    announce({ live: workings.scope });
    return new Attachment(workings, options, timekeeper);
  }

  private constructor(
    readonly workings: Workings,
    options: Options,
    private readonly timekeeper: Timekeeper,
  ) {
    const { scope, recorder } = workings;
    const { close } = scope;
    this.scope = scope;
    this.input = new PlayerInput(scope);
    this.addOptions(options);
    this.takeOverFrames();
    scope.close = (timeoutMs) => {
      this.stop();
      return close(timeoutMs);
    };
    const source: FrameSource = {
      drawn: () => this.game?.drawn() === true,
      hasNews: () => this.game?.hasNews() === true,
      record: (still) => this.game?.record(still),
      between: (seconds, isResting) => this.between(seconds, isResting),
    };
    this.guard(() => {
      const sendTheRest = (): void =>
        this.guard(() => {
          recorder.sendBatch();
          workings.link.pump(true);
        });
      globalThis.addEventListener?.('pagehide', sendTheRest);
      this.undo.push(this.input.install(this.guard), () => globalThis.removeEventListener?.('pagehide', sendTheRest));
      if (typeof requestAnimationFrame === 'function')
        this.loop = new GameLoop(recorder, source, this.guard, this.options, timekeeper).drive();
    });
  }

  get engine(): Engine | undefined {
    return this.game?.engine;
  }

  /** Runs the adapter's own work. Nothing that goes wrong in it reaches the game. */
  readonly guard = (work: () => void): void => {
    try {
      this.timekeeper.own(work);
    } catch (error) {
      this.workings.recorder.failed('attach', error);
    }
  };

  /** The name, address and space count only until it has an engine, since the hub is then told of them. */
  addOptions(options: Options): void {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    Object.assign(this.options, Object.fromEntries(given));
    this.guard(() => {
      const before = this.engine?.firstCamera;
      this.engine?.configure?.(options);
      if (this.engine?.firstCamera !== before) this.game?.startWith(this.engine?.firstCamera);
    });
  }

  onStop(undo: Undo): void {
    this.undo.push(undo);
  }

  start(engine: Engine): void {
    const { workings, options, input, guard } = this;
    const { scope, recorder, hello, link } = workings;
    const capabilities = [
      'time',
      'target',
      ...(options.pictures === false ? [] : ['pictures']),
      ...(this.hasTape ? ['tape'] : []),
    ];
    Object.assign(hello, helloOf({ ...options, space: { ...engine.space, ...options.space } }), { capabilities });
    if (!options.simulated) hello.dtFrom = engine.stepOf ? 'engine' : 'frames';
    link.dialFrom(urlOf(options));
    const game = new Game(engine, { scope, recorder, input, options, guard, isReplay: this.timekeeper.isReplay });
    this.game = game;
    workings.adapter = {
      status: () => ({ target: game.target.status }),
      obey: (order) => {
        if (order.type !== 'target') return;
        guard(() => game.target.pick(order.name));
        workings.sendStatus();
      },
    };
    this.undo.push(() => game.stop(), ...engine.install(game));
    game.startWith(engine.firstCamera);
  }

  private between(seconds: number, isResting: boolean): void {
    const { game } = this;
    if (!game) return;
    game.between(seconds, isResting);
    this.secondsToStatus -= seconds;
    if (this.secondsToStatus > 0) return;
    this.secondsToStatus = STATUS_SECONDS;
    const status = toJson(game.target.status);
    if (status !== this.toldStatus) this.workings.sendStatus();
    this.toldStatus = status;
  }

  /** The kit begins and ends the frames, so a game's own calls for that only pass its step on. A simulated game's count. */
  private takeOverFrames(): void {
    const { scope, recorder } = this.workings;
    const [own, idle] = [{ ...scope }, disabledScope()];
    const isOwn = (): boolean => this.options.simulated === true && !this.isClosed;
    scope.beginFrame = (deltaSeconds) => {
      if (!isOwn()) return idle.beginFrame(deltaSeconds);
      this.stopLoop();
      return own.beginFrame(deltaSeconds);
    };
    scope.endFrame = () => {
      if (!isOwn() || !recorder.inFrame) return;
      this.guard(() => this.game?.record(true));
      own.endFrame();
      this.guard(() => this.between(recorder.clock.dt, false));
    };
    scope.frame = (deltaSeconds, update) => {
      const dt = scope.beginFrame(deltaSeconds);
      try {
        if (dt !== null) update(dt);
      } finally {
        scope.endFrame();
      }
    };
  }

  private stopLoop(): void {
    for (const undo of this.loop.splice(0)) this.guard(undo);
  }

  private stop(): void {
    this.stopLoop();
    for (const undo of this.undo.splice(0)) this.guard(undo);
    this.isClosed = true;
  }
}
