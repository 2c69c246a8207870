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
export function driveLoop(
  recorder: Recorder,
  source: FrameSource,
  guard: (work: () => void) => void,
  options: { simulated?: boolean },
  timekeeper: Timekeeper,
): Undo[] {
  const { clock, writer } = recorder;
  const gameClock = new GameClock(clock, timekeeper.real);
  const page: Document | undefined = globalThis.document;
  let lastTickMs = Number.NaN;
  let tickSeconds = USUAL_DT;
  /** Updates in a row in which the game did not read the clock. */
  let unreadUpdates = 0;
  let updated = false;
  let wasHidden = false;
  let lengthAtBegin = 0;
  let startBeforeMs = Number.NaN;
  /** Of the ticks since the last recorded frame. */
  let undrawnSeconds = 0;
  let undrawnHeld = false;

  const isResting = (): boolean => undrawnSeconds > REST_SECONDS;

  function begin(timestampMs: number, hasCallbacks: boolean, step?: Step): number | undefined {
    // A timestamp is earlier than the start of its callback, by an uneven amount. A game that reads the clock moves
    // by the later time, so that becomes the tick's time. Otherwise its motion would not match the recorded steps.
    const isStamped = options.simulated ? !(timestampMs <= lastTickMs) : unreadUpdates > 1 && timestampMs > lastTickMs;
    const tickMs = isStamped ? timestampMs : timekeeper.real.now();
    const played = timekeeper.isReplay ? step : undefined;
    const passed = played?.seconds ?? secondsUpTo(tickMs, step !== undefined);
    lastTickMs = tickMs;
    tickSeconds = passed;
    startBeforeMs = recorder.frameStartMs;
    wasHidden = played?.wasHidden ?? wasHidden;
    if (wasHidden) recorder.frameStartMs = Number.NaN;
    const runs = recorder.beginFrame(passed);
    const gameMs = gameClock.advance(tickMs, passed, runs ? clock.dt : 0);
    if (played) clock.held = played.held;
    else if (step) {
      step.seconds = clock.dt;
      step.held = clock.held;
      step.wasHidden = wasHidden;
    }
    if (wasHidden || recorder.frame < LOADING_FRAMES) clock.dt = Math.min(clock.dt, REST_SECONDS);
    wasHidden = false;
    lengthAtBegin = writer.length;
    gameClock.updating = runs;
    gameClock.reads = 0;
    updated = runs && hasCallbacks;
    return runs ? gameMs : undefined;
  }

  /** A tape holds whole steps of its clock in a character or two. */
  function secondsUpTo(tickMs: number, isTaped: boolean): number {
    if (Number.isNaN(lastTickMs)) return USUAL_DT;
    const ms = tickMs - lastTickMs;
    return isTaped ? Math.round(ms * STEPS_PER_MS) / (1000 * STEPS_PER_MS) : ms / 1000;
  }

  function closeFrame(): void {
    gameClock.updating = false;
    if (!recorder.inFrame) return;
    if (updated) unreadUpdates = gameClock.reads > 0 ? 0 : unreadUpdates + 1;
    const resting = isResting();
    const stepped = clock.control.paused || (timekeeper.isReplay && clock.held);
    clock.held ||= undrawnHeld;
    if (source.drawn() || stepped || writer.length > lengthAtBegin || (resting && source.hasNews())) {
      // After a rest, `time` shows the gap and `dt` is one tick.
      if (!resting) clock.dt += undrawnSeconds;
      undrawnSeconds = 0;
      undrawnHeld = false;
      guard(() => source.record(resting || stepped));
      recorder.endFrame();
    } else {
      // Nothing was written, so this tick can become part of the next frame.
      recorder.inFrame = false;
      undrawnSeconds += clock.dt;
      undrawnHeld = clock.held;
      if (!isResting()) recorder.frameStartMs = startBeforeMs;
    }
  }

  function end(): void {
    guard(closeFrame);
    guard(() => source.between(tickSeconds, isResting()));
  }

  function noteHidden(): void {
    wasHidden = true;
  }

  page?.addEventListener('visibilitychange', noteHidden);
  return [
    () => guard(closeFrame),
    ...gateHeadset({ begin, end }, (listener) => timekeeper.take(listener, gameClock)),
    () => page?.removeEventListener('visibilitychange', noteHidden),
  ];
}
