import { RecordKind } from '../../protocol/records';
import type { Scope, Vector3, ZoneHandle } from '../api';
import { createTarget } from '../handles';
import { realNowMs } from '../platform';
import type { Recorder } from '../recorder';
import { Cameras } from './cameras';
import type { Camera, Engine, Host, Offer, Options, Ray, RayHit, Rect } from './engine';
import type { PlayerInput } from './input';
import { Level } from './level';
import type { FrameSource } from './loop';
import { clamp, copy, distance, newPoint } from './matrix';
import { Pictures } from './pictures';
import { Rays } from './rays';
import { ScaleCheck } from './scale-check';
import { Target } from './target';
import { Views } from './views';

const RENDER_ZONE = 'render';
/** Milliseconds in each tick for finding what has changed in the scene, and for guessing the target. */
const WATCH_MS = 0.08;
/** Copying the level may take this share of a tick, within these bounds in milliseconds. */
const SEND_SHARE = 0.05;
const LEAST_SEND_MS = 0.8;
const MOST_SEND_MS = 8;
/** A replay takes this many strides through the scene in each tick, which is about what live play has time for. */
const REPLAY_WATCH_STEPS = 2;

export interface Surroundings {
  scope: Scope;
  recorder: Recorder;
  input: PlayerInput;
  options: Options;
  isReplay: boolean;
  guard(work: () => void): void;
}

/** An attached game. It hears from the engine's hooks, and turns what it hears into frames. */
export class Game implements Host, FrameSource {
  readonly hearsRays = true;
  readonly guard: Host['guard'];
  readonly target: Target;
  private readonly views: Views;
  private readonly cameras: Cameras;
  private readonly level: Level;
  private readonly rays: Rays;
  private readonly pictures: Pictures;
  private readonly scaleCheck: ScaleCheck | undefined;
  private readonly zone: ZoneHandle;
  private readonly circumstances = {
    dt: 0,
    isSteered: false,
    hasTarget: false,
    hasStages: false,
    hasTransition: false,
  };
  private readonly lastPosition = newPoint();
  private drawDepth = 0;
  private drawStartMs = 0;
  private drawsInFrame = false;
  /** Time spent drawing between ticks, as a game does that renders from its input events. */
  private looseMs: number | undefined;
  /** A setting was edited after the last draw. */
  private edited = false;
  private hasOwnTarget = false;

  constructor(
    readonly engine: Engine,
    private readonly around: Surroundings,
  ) {
    const { scope, recorder, options, guard } = around;
    const warn = (text: string): void => recorder.warn(text);
    const unitsPerMeter = options.space?.unitsPerMeter ?? engine.space?.unitsPerMeter;
    const views = new Views(engine);
    this.guard = guard;
    this.views = views;
    this.zone = scope.zone(RENDER_ZONE);
    this.cameras = new Cameras(scope, engine, views);
    this.rays = new Rays(scope, warn);
    this.scaleCheck = unitsPerMeter === undefined ? new ScaleCheck(warn) : undefined;
    this.pictures = new Pictures({ warn, picture: (time, jpeg) => recorder.note({ type: 'picture', time, jpeg }) });
    this.level = new Level(engine, {
      options,
      warn,
      get view() {
        return views.main;
      },
      target: () => this.target.figure?.node,
      saw: (found, hasMoved) => {
        engine.sawMesh?.(found.mesh);
        this.target.saw(found, hasMoved);
      },
      mesh: (name, shape, fromStart) => {
        // What is declared in frame 0 carries no time.
        const { frame } = recorder;
        if (fromStart) recorder.frame = 0;
        const handle = scope.mesh(name, shape);
        recorder.frame = frame;
        return handle;
      },
    });
    const { level, cameras } = this;
    const handleOf = createTarget.bind(undefined, recorder);
    this.target = new Target(engine, { options, views, aim: cameras.aim, level, handleOf }, unitsPerMeter ?? 1);
  }

  get camera(): Camera | undefined {
    return this.cameras.present;
  }

  get cameraName(): string | undefined {
    return this.camera && this.cameras.nameOf(this.camera);
  }

  get isPaused(): boolean {
    return this.around.recorder.clock.control.paused;
  }

  /** Makes a camera the one that the game is taken to use, and offers its settings. */
  startWith(camera: Camera | undefined): void {
    if (!camera) return;
    this.cameras.present = camera;
    this.cameras.nameOf(camera);
  }

  stop(): void {
    this.pictures.stop();
  }

  beginDraw(): void {
    if (this.drawDepth++ > 0) return;
    this.drawStartMs = realNowMs();
    this.drawsInFrame = this.around.recorder.inFrame;
    if (this.drawsInFrame) this.zone.begin();
  }

  endDraw(): void {
    if (this.drawDepth === 0 || --this.drawDepth > 0) return;
    if (!this.drawsInFrame) this.looseMs = (this.looseMs ?? 0) + realNowMs() - this.drawStartMs;
    else if (this.around.recorder.inFrame) this.zone.end();
    this.edited = false;
  }

  drew(camera: Camera, where: Rect | 'off screen'): void {
    this.views.add(camera, where);
  }

  cast(ray: Ray, hit: RayHit | undefined): ReturnType<Host['cast']> {
    return this.rays.add(ray, hit);
  }

  tune(camera: Camera, offer: Offer): void {
    this.cameras.tune(camera, offer, () => (this.edited = true));
  }

  bounds(min: Vector3, max: Vector3): void {
    this.around.scope.bounds(min, max);
  }

  drawn(): boolean {
    return this.views.count > 0;
  }

  hasNews(): boolean {
    const isUnseen = this.engine.drewBefore === true && !this.cameras.reported;
    return isUnseen || this.rays.count > 0 || (this.target.isNews && !this.hasOwnTarget);
  }

  record(still: boolean): void {
    const { guard, views, around } = this;
    const { recorder, input, options, isReplay } = around;
    guard(() => input.record());
    const seconds = recorder.clock.dt;
    if (!still && !options.simulated) guard(() => (recorder.clock.dt = this.engine.stepOf?.(seconds) ?? seconds));
    // Until the first draw, world matrices mean nothing.
    if (views.count > 0 || this.cameras.reported || this.engine.drewBefore) {
      guard(() => this.recordCameras(still));
      guard(() => this.level.record());
      guard(() => this.recordTarget());
    }
    guard(() => this.rays.record(this.level));
    const { canvas } = this.engine;
    if (views.count > 0 && canvas && options.pictures !== false && !isReplay)
      guard(() => this.pictures.take(canvas, recorder.clock.time));
    this.recordLooseDraws();
    input.pass(seconds);
    views.count = 0;
    // A draw that threw never ended.
    this.drawDepth = 0;
    this.engine.endFrame?.();
  }

  between(tickSeconds: number, isResting: boolean): void {
    const { guard, engine } = this;
    const { options, input, isReplay } = this.around;
    if (isResting) input.pass(tickSeconds);
    if (this.edited && (isResting || this.isPaused)) guard(() => this.showEdit());
    guard(() => engine.tick?.());
    // A simulated game has no frame to miss. Nor has a replay, which must come out the same on a busy machine.
    const isUnhurried = options.simulated || isReplay;
    const watchMs = isUnhurried ? Infinity : WATCH_MS;
    const sendMs = isUnhurried ? Infinity : clamp(tickSeconds * 1000 * SEND_SHARE, LEAST_SEND_MS, MOST_SEND_MS);
    const untilMs = realNowMs() + watchMs;
    if (this.cameras.reported && !this.isPaused)
      guard(() => this.target.think(tickSeconds, () => realNowMs() < untilMs));
    this.level.work(tickSeconds, { watchMs, sendMs, watchSteps: isReplay ? REPLAY_WATCH_STEPS : Infinity });
  }

  private recordCameras(still: boolean): void {
    const { circumstances, views, lastPosition } = this;
    const { recorder, input } = this.around;
    const { dt } = recorder.clock;
    circumstances.isSteered = input.isSteering;
    circumstances.hasTarget = this.target.figure !== undefined;
    circumstances.hasStages = recorder.rows[RecordKind.stage] > 0;
    circumstances.hasTransition = recorder.rows[RecordKind.transition] > 0;
    circumstances.dt = dt;
    this.cameras.record(still, circumstances);
    this.scaleCheck?.check(this.target.figure?.size ?? 0, distance(lastPosition, views.main.position) / dt, dt);
    copy(lastPosition, views.main.position);
  }

  /** A game that records a target itself needs no guess beside it. */
  private recordTarget(): void {
    const { recorder, options } = this.around;
    this.hasOwnTarget ||= recorder.rows[RecordKind.target] > 0 && !options.target;
    if (!this.hasOwnTarget) this.target.record();
  }

  private recordLooseDraws(): void {
    const { recorder } = this.around;
    const { looseMs } = this;
    this.looseMs = undefined;
    if (looseMs === undefined || !recorder.beginRow(RecordKind.zone, recorder.writer.keep(RENDER_ZONE))) return;
    for (const field of [0, looseMs, 0]) recorder.writer.single(field);
    recorder.writer.commit(RecordKind.zone, 0b1111);
  }

  private showEdit(): void {
    this.edited = false;
    this.engine.redraw?.();
    // The time of that pass is not the game's.
    this.looseMs = undefined;
  }
}
