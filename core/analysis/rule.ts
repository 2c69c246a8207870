import type { Frame, Vec3 } from '../../protocol/frame';
import type { TunedMessage } from '../../protocol/messages';
import type { SpaceConverter } from '../space';
import type { Limits, RuleName, Severity } from './catalogue';
import type { Cause, Evidence } from './finding';
import type { Level } from './level';
import type { Sample } from './sample';

/** What a run has declared, apart from its frames. */
export interface World {
  space: SpaceConverter;
  simulated: boolean;
  level: Level;
  /** In the standard space. */
  bounds?: { min: Vec3; max: Vec3 };
  /** Milliseconds. */
  zoneBudgets: Map<string, number>;
  /** The latest few, oldest first. */
  edits: (TunedMessage & { time: number })[];
}

export interface Explanation {
  message: string;
  cause?: Cause;
  fix?: string;
  evidence: Evidence[];
}

/** A sighting of a fault. Sightings close in time make one finding, which the one of greatest `size` explains. */
export interface Sighting {
  start: number;
  end: number;
  size: number;
  /** Gets the span of the whole finding and its number of sightings. */
  explain(span: { start: number; end: number; count: number }): Explanation;
  /** The camera and its place. The default is the one in view now. */
  at?: Sample;
  camera?: string;
  /** Sightings with different keys are different faults. */
  key?: string;
  /** The longest gap, in seconds, that still makes one finding. */
  joinWithin?: number;
  /** In place of the rule's own. */
  severity?: Severity;
}

export interface RuleContext<R extends RuleName> {
  limits: Limits<R>;
  world: World;
  report(sighting: Sighting): void;
  /** Says that the rule had the data that it needs. */
  judged(): void;
}

/**
 * A rule for one camera on screen. It gets each sample, and the last few seconds of the shot, which end with it.
 * A shot is unbroken: a cut, missing frames or an invalid pose starts a new one, whose first sample has a `dt` of 0.
 */
export type ViewCheck = (sample: Sample, shot: readonly Sample[]) => void;
export type ViewRule<R extends RuleName> = (context: RuleContext<R>) => ViewCheck;

/** A rule for the run as a whole. It gets each frame, and the main view's sample when that is valid. */
export type FrameCheck = (frame: Frame, main: Sample | undefined) => void;
export type FrameRule<R extends RuleName> = (context: RuleContext<R>) => FrameCheck;
