import { STEPS_PER_MS, type Step } from '../../protocol/tape/format';
import type { Recorder } from '../recorder';
import { GameClock } from './game-clock';
import { gateHeadset } from './headset-frames';
import type { Undo } from './patch';
import type { Timekeeper } from './timekeeper';

/** Game seconds with no draw, after which a game is resting and not just capping its frame rate. */
const REST_SECONDS = 0.1;
/** The first draws compile shaders. That stall is loading, not a step of the game. */
const LOADING_FRAMES = 3;
const USUAL_DT = 1 / 60;

export interface FrameSource {
  /** Whether the game has drawn since the last recorded frame. */
  drawn(): boolean;
  /** Whether anything waits to be recorded, though the game is not drawing. */
  hasNews(): boolean;
  /** Writes the frame. With `still`, the camera is reported as it was last drawn. */
  record(still: boolean): void;
  /** Runs after every tick, outside the frame. */
  between(tickSeconds: number, isResting: boolean): void;
}

/** Turns the ticks of a loop that the game owns into recorded frames, and holds them back in a pause. */
export class GameLoop {
  private readonly gameClock: GameClock;
  private lastTickMs = Number.NaN;
  private tickSeconds = USUAL_DT;
  /** Updates in a row in which the game did not read the clock. */
  private unreadUpdates = 0;
  private updated = false;
  private wasHidden = false;
  private lengthAtBegin = 0;
  private startBeforeMs = Number.NaN;
  /** Of the ticks since the last recorded frame. */
  private undrawnSeconds = 0;
  private undrawnHeld = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly source: FrameSource,
    private readonly guard: (work: () => void) => void,
    private readonly options: { simulated?: boolean },
    private readonly timekeeper: Timekeeper,
  ) {
    this.gameClock = new GameClock(recorder.clock, timekeeper.real);
  }

  /** Stands between the game and its ticks, until what this returns is called. */
  drive(): Undo[] {
    const page: Document | undefined = globalThis.document;
    const noteHidden = (): void => {
      this.wasHidden = true;
    };
    const close = (): void => this.guard(() => this.closeFrame());
    const end = (): void => {
      close();
      this.guard(() => this.source.between(this.tickSeconds, this.isResting));
    };
    page?.addEventListener('visibilitychange', noteHidden);
    return [
      close,
      ...gateHeadset({ begin: this.begin.bind(this), end }, (listener) =>
        this.timekeeper.take(listener, this.gameClock),
      ),
      () => page?.removeEventListener('visibilitychange', noteHidden),
    ];
  }

  private get isResting(): boolean {
    return this.undrawnSeconds > REST_SECONDS;
  }

  private begin(timestampMs: number, hasCallbacks: boolean, step?: Step): number | undefined {
    const { recorder, timekeeper, gameClock } = this;
    const { clock, writer } = recorder;
    // A timestamp is earlier than the start of its callback, by an uneven amount. A game that reads the clock moves
    // by the later time, so that becomes the tick's time. Otherwise its motion would not match the recorded steps.
    const isStamped = this.options.simulated
      ? !(timestampMs <= this.lastTickMs)
      : this.unreadUpdates > 1 && timestampMs > this.lastTickMs;
    const tickMs = isStamped ? timestampMs : timekeeper.real.now();
    const played = timekeeper.isReplay ? step : undefined;
    const passed = played?.seconds ?? this.secondsUpTo(tickMs, step !== undefined);
    this.lastTickMs = tickMs;
    this.tickSeconds = passed;
    this.startBeforeMs = recorder.frameStartMs;
    this.wasHidden = played?.wasHidden ?? this.wasHidden;
    if (this.wasHidden) recorder.frameStartMs = Number.NaN;
    const runs = recorder.beginFrame(passed);
    const gameMs = gameClock.advance(tickMs, passed, runs ? clock.dt : 0);
    if (played) clock.held = played.held;
    else if (step) {
      step.seconds = clock.dt;
      step.held = clock.held;
      step.wasHidden = this.wasHidden;
    }
    if (this.wasHidden || recorder.frame < LOADING_FRAMES) clock.dt = Math.min(clock.dt, REST_SECONDS);
    this.wasHidden = false;
    this.lengthAtBegin = writer.length;
    gameClock.updating = runs;
    gameClock.reads = 0;
    this.updated = runs && hasCallbacks;
    return runs ? gameMs : undefined;
  }

  /** A tape holds whole steps of its clock in a character or two. */
  private secondsUpTo(tickMs: number, isTaped: boolean): number {
    if (Number.isNaN(this.lastTickMs)) return USUAL_DT;
    const ms = tickMs - this.lastTickMs;
    return isTaped ? Math.round(ms * STEPS_PER_MS) / (1000 * STEPS_PER_MS) : ms / 1000;
  }

  private closeFrame(): void {
    const { recorder, timekeeper, gameClock } = this;
    const { clock, writer } = recorder;
    gameClock.updating = false;
    if (!recorder.inFrame) return;
    if (this.updated) this.unreadUpdates = gameClock.reads > 0 ? 0 : this.unreadUpdates + 1;
    const resting = this.isResting;
    const stepped = clock.control.paused || (timekeeper.isReplay && clock.held);
    clock.held ||= this.undrawnHeld;
    if (this.source.drawn() || stepped || writer.length > this.lengthAtBegin || (resting && this.source.hasNews())) {
      // After a rest, `time` shows the gap and `dt` is one tick.
      if (!resting) clock.dt += this.undrawnSeconds;
      this.undrawnSeconds = 0;
      this.undrawnHeld = false;
      this.guard(() => this.source.record(resting || stepped));
      recorder.endFrame();
    } else {
      // Nothing was written, so this tick can become part of the next frame.
      recorder.inFrame = false;
      this.undrawnSeconds += clock.dt;
      this.undrawnHeld = clock.held;
      if (!this.isResting) recorder.frameStartMs = this.startBeforeMs;
    }
  }
}
