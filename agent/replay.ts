import type { RanMessage, ReplayRange } from '../protocol/messages';
import type { ReplayHandle, ReplayOptions } from './api';
import { reasonOf } from './batch-writer';
import { realNowMs } from './platform';
import type { Recorder } from './recorder';
import type { Tunables, Values } from './tunables';

const KEPT_SECONDS = 60;
/** A replay starts from the last state that was saved before its range. Frames count too, since time can stand still. */
const SAVE_SECONDS = 1;
const SAVE_FRAMES = 250;
/** Half of the game's frame, within these bounds. The hub asks for each slice, so the game has its turn between two. */
const SLICE_MS = 8;
const MAX_SLICE_MS = 40;

interface Step {
  time: number;
  dt: number;
  input: unknown;
  /** The tunables, where they may differ from those of the step before. */
  values?: Values;
  /** Puts everything back as it was just before this step. */
  load?: () => void;
  /** A command changed the game just before this step, which the input does not tell. */
  disturbed: boolean;
}

/** Keeps a game's recent input and states, and plays a range of them again beside the running game. */
export class Replayer {
  /** How far back it reaches. Absent until the game opts in. */
  seconds: number | undefined;
  disturbed = false;
  private game!: ReplayOptions<unknown, unknown>;
  /** Each starts with a step that has a saved state. */
  private segments: Step[][] = [];
  /** The range that was replayed last. It stays while the game runs on, for as long as someone tunes on it. */
  private pinned: { key: string; steps: Step[] } | undefined;
  private job: Generator | undefined;
  private resume: (() => void) | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly tunables: Tunables,
  ) {}

  register(game: ReplayOptions<unknown, unknown>): ReplayHandle<unknown> {
    if (typeof game.step !== 'function') throw new Error('a replay needs a step function');
    const { recorder } = this;
    let lastFrame = -1;
    this.seconds = Number(game.seconds) > 0 ? Math.min(Number(game.seconds), 3600) : KEPT_SECONDS;
    this.game = game;
    this.segments = [];
    this.pinned = undefined;
    return {
      step: (dt, input) => {
        try {
          if (!recorder.closed && recorder.expectFrame('replay')) {
            if (lastFrame === recorder.frame) throw new Error('only one step a frame can be replayed');
            lastFrame = recorder.frame;
            this.keep(dt, input);
          }
        } catch (error) {
          this.segments = [];
          recorder.failed('replay', error);
        }
        game.step(dt, input);
      },
    };
  }

  /** Plays the next slice, of a new range if one is given. Whatever happens, the game is then as it was. */
  slice(range: ReplayRange | undefined, send: (batch: Uint8Array) => void): Omit<RanMessage, 'type' | 'id'> {
    if (this.recorder.inFrame) return { error: 'the game is in the middle of a frame' };
    const untilMs = realNowMs() + (Math.min(Math.max(this.recorder.wallDt * 500, SLICE_MS), MAX_SLICE_MS) || SLICE_MS);
    if (range) {
      this.job = this.play(range);
      this.resume = undefined;
    }
    try {
      const goLive = this.capture();
      this.recorder.aside(send, () => {
        try {
          this.resume?.();
          do if (this.job?.next().done !== false) this.job = undefined;
          while (this.job && realNowMs() < untilMs);
          this.resume = this.job && this.capture();
        } finally {
          if (this.recorder.inFrame) this.recorder.endFrame();
          goLive();
        }
      });
      return { more: !!this.job };
    } catch (error) {
      this.job = undefined;
      return { error: reasonOf(error) };
    }
  }

  private keep(dt: number, input: unknown): void {
    const { segments, tunables, disturbed } = this;
    const { time } = this.recorder.clock;
    const step: Step = { time, dt, input: structuredClone(input), disturbed };
    const last = segments.at(-1);
    if (!last || disturbed || time - last[0].time >= SAVE_SECONDS || last.length >= SAVE_FRAMES) {
      step.load = this.capture();
      segments.push([step]);
      const seconds = Number(this.seconds);
      while (segments[1]?.[0].time < time - seconds || segments.length > 10 * seconds + 1) segments.shift();
    } else last.push(step);
    if (step.load || tunables.touched) step.values = tunables.read();
    this.disturbed = tunables.touched = false;
  }

  private capture(): () => void {
    const { game, tunables } = this;
    const state = game.save();
    const values = tunables.read();
    const handles = this.recorder.holders.map((hold) => hold());
    return () => {
      // The state comes last, since an `onChange` may alter it.
      try {
        tunables.set(values);
      } finally {
        for (const putBack of handles) putBack();
        game.restore(state);
      }
    };
  }

  /** Yields after each frame. The frames before the range are played as recorded, to get there. */
  private *play({ from, to, values = {}, hz }: ReplayRange): Generator {
    const { recorder, segments, tunables } = this;
    const changes = tunables.check(values);
    const key = `${from} ${to}`;
    if (this.pinned?.key !== key) {
      this.pinned = { key, steps: segments.filter((_, i) => !(segments[i + 1]?.[0].time <= from)).flat() };
    }
    let recorded: Values = [];
    let time: number | undefined;
    let inside = false;
    for (const step of this.pinned.steps) {
      if (step.time > to) break;
      if (time === undefined || step.disturbed) step.load?.();
      time ??= step.time - step.dt;
      if (step.values || (!inside && step.time >= from)) {
        inside = step.time >= from;
        recorded = step.values ?? recorded;
        tunables.set([...recorded, ...(inside ? changes : [])]);
      }
      // At another rate, each frame gets the input that was held at its middle.
      const dt = inside && hz ? 1 / hz : 0;
      while (!dt || time + dt / 2 <= step.time) {
        time = dt ? time + dt : step.time;
        recorder.beginFrame(dt || step.dt);
        recorder.clock.time = time;
        this.game.step(dt || step.dt, structuredClone(step.input));
        recorder.endFrame();
        yield;
        if (!dt) break;
      }
    }
  }
}
