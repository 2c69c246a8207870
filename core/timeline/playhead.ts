import { clamp } from '../math/scalar';
import type { TimeRange } from './envelope';
import { seriesKey } from './series';
import type { Timeline } from './timeline';

/** Frames come in batches up to 100 ms apart. Showing each batch over a little longer than that never runs dry. */
const PLAY_OUT_MS = 130;
/** Further behind than this, playing out would look like fast forward. */
const MAX_BEHIND_SECONDS = 1;
const LIVE_SPAN_SECONDS = 10;
const MIN_SPAN_SECONDS = 0.02;

/** Where a playhead is, as plain data. */
export type PlayheadPlace = Pick<Playhead, 'mode' | 'index' | 'speed' | 'selection' | 'looping'> & {
  chosenView: TimeRange | undefined;
  liveSpan: number;
};

/** The one cursor and the one visible range that link every panel. Time comes from the caller. */
export class Playhead {
  /** `live` follows the newest frame. */
  mode: 'live' | 'playing' | 'stopped';
  index = 0;
  speed = 1;
  /** A range that the user has marked, to loop, save or measure. */
  selection: TimeRange | undefined;
  looping = false;
  /** The visible range, once the user has chosen one. Until then it is all of a file, or the latest of a game. */
  private chosenView: TimeRange | undefined;
  private liveSpan = LIVE_SPAN_SECONDS;
  /** While live: the cursor with its fraction, where it is heading, and how fast in frames a millisecond. */
  private position = 0;
  private goal = 0;
  private rate = 0;
  private playTime = 0;

  constructor(
    private readonly timeline: Timeline,
    live: boolean,
    place?: PlayheadPlace,
  ) {
    this.mode = live ? 'live' : 'stopped';
    Object.assign(this, place);
  }

  place(): PlayheadPlace {
    const { mode, index, speed, selection, looping, chosenView, liveSpan } = this;
    const isLive = mode === 'live';
    return {
      mode: isLive ? mode : 'stopped',
      index: isLive ? 0 : index,
      speed,
      selection,
      looping,
      chosenView,
      liveSpan,
    };
  }

  get time(): number {
    return this.timeline.timeOf(this.index) || 0;
  }

  get view(): TimeRange {
    const { startTime, endTime } = this.timeline;
    if (this.mode !== 'live')
      return this.chosenView ?? { start: startTime, end: Math.max(endTime, startTime + MIN_SPAN_SECONDS) };
    const start = Math.max(startTime, this.time - this.liveSpan);
    return { start, end: start + this.liveSpan };
  }

  /** Whether `advance` has more to do. */
  get moving(): boolean {
    return this.mode === 'playing' || (this.mode === 'live' && this.index < this.lastIndex);
  }

  private get lastIndex(): number {
    return Math.max(0, this.timeline.frameCount - 1);
  }

  /** With `atOnce`, as when the game is paused, a live cursor goes straight to the newest frame. */
  advance(elapsedMs: number, atOnce = false): void {
    if (this.mode === 'live') this.followLive(elapsedMs, atOnce);
    else if (this.mode === 'playing') this.playOn(elapsedMs);
  }

  seek(index: number): void {
    this.leaveLive();
    this.mode = 'stopped';
    this.index = clamp(Math.round(index) || 0, 0, this.lastIndex);
    this.reveal();
  }

  seekTime(time: number): void {
    this.seek(this.timeline.nearestIndex(time));
  }

  /** A run that is opened shows its first camera, and not the frames in which the game was still loading. */
  skipLoading(): void {
    const { timeline } = this;
    const first = timeline.history.lanes.get('camera ')?.spans[0];
    if (this.mode !== 'stopped' || this.index > 0 || !first) return;
    // A span begins at the frame before its first, if there is one.
    const index = timeline.indexAt(first.start);
    const isPlaced = Number.isFinite(timeline.value(seriesKey('view', '', 'x'), index));
    if (!isPlaced) this.seek(index + 1);
  }

  /** The live view is as wide as it last was, however closely the past has been looked at since. */
  goLive(): void {
    this.chosenView = undefined;
    this.mode = 'live';
    this.followLive(0, true);
  }

  play(): void {
    this.leaveLive();
    const { start, end } = this.playRange();
    if (this.time >= end || this.time < start || this.index === this.timeline.indexAt(end)) this.seekTime(start);
    this.playTime = this.time;
    this.mode = 'playing';
  }

  show(range: TimeRange): void {
    if (this.mode === 'live') this.mode = 'stopped';
    const { startTime, endTime } = this.timeline;
    const whole = Math.max(endTime - startTime, this.chosenView ? this.chosenView.end - this.chosenView.start : 0);
    const span = Math.max(MIN_SPAN_SECONDS, Math.min(range.end - range.start, whole));
    const start = Math.max(startTime, Math.min(range.start, endTime - span));
    this.chosenView = { start, end: start + span };
  }

  showAll(): void {
    if (this.mode === 'live') this.mode = 'stopped';
    this.chosenView = undefined;
  }

  /** A factor below 1 zooms in. A live view stays live. */
  zoom(factor: number, aroundTime = this.time): void {
    const { start, end } = this.view;
    if (this.mode === 'live') {
      const whole = Math.max(LIVE_SPAN_SECONDS, this.timeline.endTime - this.timeline.startTime);
      this.liveSpan = clamp(this.liveSpan * factor, 0.25, whole);
    } else
      this.show({ start: aroundTime + (start - aroundTime) * factor, end: aroundTime + (end - aroundTime) * factor });
  }

  pan(seconds: number): void {
    this.leaveLive();
    const { start, end } = this.view;
    this.show({ start: start + seconds, end: end + seconds });
  }

  /** The view stays where it was, so that nothing moves under the pointer. */
  private leaveLive(): void {
    if (this.mode === 'live') this.chosenView = this.view;
  }

  private reveal(): void {
    const { start, end } = this.view;
    const { time } = this;
    if (time < start || time > end) this.show({ start: time - (end - start) / 4, end: time + ((end - start) * 3) / 4 });
  }

  private playRange(): TimeRange {
    const { timeline, selection } = this;
    if (!this.looping || !selection) return { start: timeline.startTime, end: timeline.endTime };
    // A selection can start between two frames. The loop starts at the first one inside it.
    const index = timeline.indexAt(selection.start);
    const first = timeline.timeOf(timeline.timeOf(index) < selection.start ? index + 1 : index);
    return first <= selection.end ? { start: first, end: selection.end } : selection;
  }

  private followLive(elapsedMs: number, atOnce: boolean): void {
    if (this.goal !== this.lastIndex) {
      this.goal = this.lastIndex;
      this.rate = (this.goal - this.position) / PLAY_OUT_MS;
    }
    const jump = atOnce || this.timeline.endTime - this.time > MAX_BEHIND_SECONDS;
    this.position = jump ? this.goal : Math.min(this.goal, this.position + this.rate * elapsedMs);
    this.index = Math.floor(this.position);
  }

  private playOn(elapsedMs: number): void {
    const { start, end } = this.playRange();
    this.playTime += (elapsedMs / 1000) * this.speed;
    if (this.playTime > end && this.looping) this.playTime = start;
    else if (this.playTime > end) this.mode = 'stopped';
    this.index = this.timeline.indexAt(this.playTime);
    this.reveal();
  }
}
