import { activeCamera, type Frame, isOnScreen } from '../../protocol/frame';
import type { LogMessage } from '../../protocol/messages';
import type { Sight } from '../model/sight';
import { opensUnderStill } from '../model/transitions';
import { World } from '../model/world';
import { RULE_NAMES, RULES, type RuleName } from './catalogue';
import { RecentWrites } from './causes/source';
import { type AnalysisConfig, limitsOf } from './config';
import { FRAME_DETECTORS, VIEW_DETECTORS } from './detectors';
import type { Context, FrameCheck } from './detectors/detector';
import type { AnalysisResult, Finding, Skipped, Summary } from './finding';
import type { Seen } from './problems/fault';
import { Ledger } from './problems/ledger';
import { problemsOf } from './problems/problems';
import { type Sample, SPARSE } from './signals/sample';
import { Traits } from './signals/traits';
import { View } from './signals/view';
import { Summarizer } from './summary';

/** A game may make a new camera for every shot. */
const CAMERAS_REMEMBERED = 256;

/**
 * Finds camera faults in a stream of messages, in bounded memory. It keeps the last few frames, so a caller must not
 * change a message after pushing it. Snapshots may be taken at any time, and do not change what comes later.
 */
export class Analyzer {
  readonly world = new World();
  private readonly ledger: Ledger;
  private readonly summarizer = new Summarizer();
  private readonly writes = new RecentWrites();
  private readonly judged = new Set<RuleName>();
  private frameChecks: FrameCheck[];
  /** The cameras on screen, by name. */
  private readonly views = new Map<string, View>();
  /** A camera keeps these while another is on screen. */
  private readonly traits = new Map<string, Traits>();
  private mainCamera = '';
  private lastFrame: Frame | undefined;

  constructor(private readonly config: AnalysisConfig = {}) {
    this.ledger = new Ledger(this.world, config.accept);
    this.frameChecks = this.start(FRAME_DETECTORS, () => this.mainCamera);
  }

  push(message: LogMessage): void {
    const { time = 0 } = this.world;
    this.world.add(message);
    if (message.type === 'frame') this.pushFrame(message, time);
  }

  /** How a camera saw its target in the latest frame, if it was on screen. */
  sightOf(camera: string): Sight | undefined {
    const latest = this.views.get(camera)?.latest;
    return latest && latest.time === this.world.time ? latest.sight : undefined;
  }

  /**
   * In order of their starts, with those still going on. A later snapshot may stretch a finding, give it another cause, or fold it
   * into the `related` of one that explains it.
   */
  findings(): Finding[] {
    return this.ledger.findings();
  }

  /** The rules that have not yet had the data that they need. */
  skipped(): Skipped[] {
    const waiting = RULE_NAMES.filter((rule) => this.isOn(rule) && !this.judged.has(rule));
    return waiting.map((rule) => ({ rule, needs: RULES[rule].needs }));
  }

  summary(): Summary {
    return this.summarizer.summary();
  }

  /** All the snapshots together. Rules hold nothing back for the end, so more messages may follow. */
  finish(): AnalysisResult {
    const incomplete = this.world.gaps();
    const omitted = { ...this.ledger.omitted };
    const findings = this.findings();
    return {
      problems: problemsOf(findings),
      findings,
      skipped: this.skipped(),
      summary: this.summary(),
      omitted,
      incomplete,
    };
  }

  private pushFrame(frame: Frame, lastTime: number): void {
    const { views } = this;
    if (frame.clockRestart !== undefined) {
      // A new stretch is judged as the start of a run is.
      views.clear();
      this.frameChecks = this.start(FRAME_DETECTORS, () => this.mainCamera);
    }
    const active = activeCamera(frame);
    const afterGap = Boolean(frame.dropped) || frame.time < lastTime;
    this.mainCamera = active?.name ?? this.mainCamera;
    this.writes.push(frame);
    const shown: string[] = [];
    let main: Sample | undefined;
    for (const camera of frame.cameras ?? []) {
      if (!isOnScreen(frame, camera, active) || shown.includes(camera.name)) continue;
      shown.push(camera.name);
      const isNewShot = afterGap || opensUnderStill(this.lastFrame, frame, camera.name);
      const sample = this.viewOf(camera.name).push(frame, camera, isNewShot);
      if (camera === active) main = sample;
    }
    if (views.size > shown.length) {
      // A frame with no camera at all is a hole in the log, and not a change of shot.
      const goesOn = (view: View): boolean =>
        shown.length === 0 && !afterGap && frame.time - (view.latest?.time ?? NaN) < SPARSE;
      for (const [name, view] of views) if (!shown.includes(name) && !goesOn(view)) views.delete(name);
    }
    for (const check of this.frameChecks) check(frame, main);
    this.lastFrame = frame;
    this.summarizer.push(frame.time, main);
    if (Math.floor(frame.time) !== Math.floor(lastTime)) this.ledger.settle(frame.time);
  }

  private viewOf(name: string): View {
    const known = this.views.get(name);
    if (known) return known;
    const traits = this.traits.get(name) ?? new Traits();
    if (this.traits.size < CAMERAS_REMEMBERED) this.traits.set(name, traits);
    const view = new View(
      this.world,
      this.start(VIEW_DETECTORS, () => name),
      traits,
    );
    this.views.set(name, view);
    return view;
  }

  private isOn(rule: RuleName): boolean {
    return this.config.rules?.[rule]?.severity !== 'off';
  }

  private start<Check>(rules: { [R in RuleName]?: (context: Context<R>) => Check }, camera: () => string): Check[] {
    const start = <R extends RuleName>(rule: R): Check[] => {
      const create = rules[rule];
      return create && this.isOn(rule) ? [create(this.contextFor(rule, camera))] : [];
    };
    return RULE_NAMES.flatMap(start);
  }

  private contextFor<R extends RuleName>(rule: R, defaultCamera: () => string): Context<R> {
    const chosen = this.config.rules?.[rule]?.severity;
    const severity = (chosen === 'off' ? undefined : chosen) ?? RULES[rule].severity;
    let judged = false;
    return {
      limits: limitsOf(this.config, rule),
      world: this.world,
      zoneBudgets: new Map(Object.entries(this.config.zoneBudgets ?? {})),
      judged: () => {
        if (!judged) this.judged.add(rule);
        judged = true;
      },
      report: ({ at, ...seen }) => {
        const camera = seen.camera ?? at?.camera.name ?? defaultCamera();
        const position = (at ?? this.views.get(camera)?.latest)?.camera.position;
        const writers = this.writes.during(camera, seen.start, seen.end);
        this.judged.add(rule);
        this.ledger.add(rule, camera, severity, { ...seen, position, writers } as Seen);
      },
    };
  }
}
