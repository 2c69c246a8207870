import { createNanoEvents } from 'nanoevents';
import type { AnalysisConfig } from '../../../core/analysis/config';
import type { ThingKind } from '../../../core/timeline/page';
import type { PlayheadPlace } from '../../../core/timeline/playhead';
import { Playhead } from '../../../core/timeline/playhead';
import type { Timeline } from '../../../core/timeline/timeline';
import type { Analysis, RunInfo } from '../../../core/viewer-protocol';
import { activeCamera, type CameraSample, cameraNamed, type Frame, type Vec3 } from '../../../protocol/frame';
import type { TimeControl } from '../../../protocol/messages';
import { request, useHub } from '../hub/connection';
import { colorOf } from '../ui/colors';
import { drawsInSoftware } from '../ui/gpu';
import type { Memory } from './memory';
import { memoryOfGame, memoryOfRun } from './memory';
import type { SecondTake } from './second-take';
import { TimelineReader } from './timeline-reader';

const SOFTWARE_REST_MS = 70;
/** While a run loads, drawing each part as it comes would only make the rest come later. */
const LOADING_REST_MS = 1000;

/** Something in the run that can be selected. */
export interface Thing {
  kind: ThingKind | 'mesh' | 'path' | 'finding';
  name: string;
}

interface SessionEvents {
  /** Something to draw has changed. It comes at most once an animation frame, and only while the run is shown. */
  change(): void;
  /** Frames, notes, findings or the run's state have come. It waits for no picture, since the window may be covered. */
  data(): void;
  /** The user has resumed or stepped the game. */
  proceed(): void;
  /** The window has turned to another run. */
  hide(): void;
}

/**
 * One run as this window sees it: its timeline, the cursor, and what is selected. It lives outside React. Whoever
 * changes it calls `changed`, and listeners hear of it once, in the next animation frame.
 */
export class Session {
  readonly timeline: Timeline;
  readonly playhead: Playhead;
  selected: Thing | undefined;
  /** The config of the fault rules. */
  checks: AnalysisConfig = {};
  /** A place, in the game's space, that the debug view is asked to frame. A new object is a new request. */
  spotlight: { position: Vec3 } | undefined;
  /** What this run is being compared with. */
  second: SecondTake | undefined;
  /** What is replaying its tape. While anything is, the window stays with it when the game starts again. */
  readonly studies = new Set<object>();
  isShown = false;
  disposed = false;
  /** Goes up with each change. */
  version = 0;
  readonly memory: Memory;
  /** Shared by the runs of one game. A file has its own. */
  readonly gameMemory: Memory;
  private readonly events = createNanoEvents<SessionEvents>();
  private readonly reader = new TimelineReader();
  private animationFrame: number | undefined;
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private lastTickMs: number | undefined;

  /** `sawStart` says that the game began while the window was looking, so that all of its run is news. */
  constructor(
    public info: RunInfo,
    readonly sawStart: boolean,
  ) {
    this.memory = memoryOfRun(info.id);
    this.gameMemory = info.kind === 'game' ? memoryOfGame(info.name) : this.memory;
    this.timeline = this.reader.timeline;
    this.playhead = this.memory.part(
      'playhead',
      (saved?: PlayheadPlace) => new Playhead(this.timeline, info.connected, saved),
      (playhead) => playhead.place(),
    );
    this.selected = this.memory.part<Thing | undefined, Thing | undefined>(
      'selected',
      (saved) => saved,
      () => this.selected,
    );
    let wasCaughtUp = false;
    this.reader.open(info.id, () => {
      if (this.caughtUp && !wasCaughtUp) {
        this.playhead.skipLoading();
        this.changed();
      }
      wasCaughtUp = this.caughtUp;
      this.events.emit('data');
      this.changedByItself();
    });
  }

  get analysis(): Analysis | undefined {
    return this.timeline.analysis;
  }

  /** All that the run held when it was opened has arrived. */
  get caughtUp(): boolean {
    return this.timeline.caughtUp;
  }

  /** The frame at the cursor. */
  get frame(): Frame | undefined {
    return this.timeline.frame(this.playhead.index);
  }

  /** The camera that panels speak of: the selected one if it is in the frame, or else the active one. */
  get camera(): CameraSample | undefined {
    const { frame, selected } = this;
    const chosen = selected?.kind === 'camera' ? cameraNamed(frame, selected.name) : undefined;
    return chosen ?? (frame && activeCamera(frame));
  }

  /** The game is there, and can be paused, stepped and slowed. */
  get controllable(): boolean {
    return this.info.connected && this.info.capabilities.includes('time');
  }

  /** An adapter records it, so the game has no calls to make for its frames and cameras. */
  get isAttached(): boolean {
    return this.info.capabilities.includes('target');
  }

  /** How much of the run has arrived, from 0 to 1. */
  get loaded(): number {
    return Math.min(1, (this.timeline.pages.at(-1)?.chunk ?? 0) / Math.max(1, this.info.chunks));
  }

  /** A thing has this colour in every panel. */
  color(kind: ThingKind, name: string): string {
    const { model, history } = this.timeline;
    // An aid has its colour before it has acted, since that is when a designer places it.
    const isDeclared = kind === 'aid' && model.aids.has(name);
    return colorOf(kind, isDeclared ? model.aids.keys().indexOf(name) : history.rank(kind, name));
  }

  /** A zone's budget in milliseconds. That of the config replaces that of the game. */
  budgetOf(zone: string): number | undefined {
    const { zoneBudgets = {} } = this.checks;
    return Object.hasOwn(zoneBudgets, zone) ? zoneBudgets[zone] : this.timeline.model.zones.get(zone)?.budgetMs;
  }

  isSelected(kind: Thing['kind'], name: string): boolean {
    return this.selected?.kind === kind && this.selected.name === name;
  }

  select(thing: Thing | undefined): void {
    this.selected = thing;
    this.changed();
  }

  move(change: (playhead: Playhead) => void): void {
    change(this.playhead);
    this.changed();
  }

  showSecond(take: SecondTake | undefined): void {
    this.second?.close();
    this.second = take;
    if (this.disposed) take?.close();
    this.changed();
  }

  control(change: Partial<TimeControl>): Promise<unknown> {
    if (change.paused === false) this.events.emit('proceed');
    return request('control', { run: this.info.id, ...change });
  }

  step(count: number): Promise<unknown> {
    this.events.emit('proceed');
    this.move((playhead) => playhead.goLive());
    return request('step', { run: this.info.id, count });
  }

  /** It gives the function that stops listening. A listener that throws does not stop the others. */
  on(event: keyof SessionEvents, listener: () => void): () => void {
    return this.events.on(event, () => {
      try {
        listener();
      } catch (error) {
        reportError(error);
      }
    });
  }

  subscribe(listener: () => void): () => void {
    return this.on('change', listener);
  }

  /** Reads something of the run as soon as it is there. It rejects if no more can come. */
  whenThere<T>(read: () => T | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        const found = read();
        if (found === undefined && !this.disposed && useHub.getState().status !== 'lost') return;
        stop();
        if (found === undefined) reject(new Error('that part of the run has not arrived'));
        else resolve(found);
      };
      const stop = this.on('data', look);
      look();
    });
  }

  changed(): void {
    if (this.isShown) this.animationFrame ??= requestAnimationFrame((nowMs) => this.tick(nowMs));
  }

  /** A run that is not shown goes on arriving, more slowly, and holds less. */
  setShown(isShown: boolean): void {
    this.isShown = isShown;
    this.lastTickMs = undefined;
    this.reader.setWatched(isShown);
    if (isShown) this.changed();
    else this.events.emit('hide');
  }

  /** For a change that the user did not make. On an emulated GPU it waits a little, to leave the game some of the machine. */
  changedByItself(): void {
    if (!this.isShown) return;
    const loading = !this.caughtUp && !this.playhead.moving;
    if (!loading && !drawsInSoftware()) this.changed();
    else {
      this.restTimer ??= setTimeout(
        () => {
          this.restTimer = undefined;
          this.changed();
        },
        loading ? LOADING_REST_MS : SOFTWARE_REST_MS,
      );
    }
  }

  update(info: RunInfo, config: AnalysisConfig): void {
    if (JSON.stringify(info) !== JSON.stringify(this.info)) {
      if (this.caughtUp) this.changed();
      else this.changedByItself();
    }
    this.info = info;
    this.checks = config;
    this.events.emit('data');
  }

  dispose(): void {
    this.reader.close();
    this.second?.close();
    this.disposed = true;
    this.memory.rest();
    this.events.emit('data');
    this.events.events = {};
  }

  private tick(nowMs: number): void {
    const { playhead, info } = this;
    this.animationFrame = undefined;
    clearTimeout(this.restTimer);
    this.restTimer = undefined;
    playhead.advance(nowMs - (this.lastTickMs ?? nowMs - 16), !info.connected || info.status?.paused === true);
    this.lastTickMs = playhead.moving ? nowMs : undefined;
    if (playhead.moving) this.changedByItself();
    this.version++;
    this.events.emit('change');
  }
}
