import type { Frame } from '../../protocol/frame';
import type { World } from '../model/world';
import type { Limits, RuleName, Severity } from './catalogue';
import type { Cause, Evidence } from './finding';
import type { Sample } from './signals/sample';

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
  /** Metres: the size of a jump, or the largest jump that this fault can account for. Below 0, it accounts for nothing. */
  reach?: number;
  /** In place of the rule's own. */
  severity?: Severity;
  /** It is only a note, unless it explains a fault of another rule. */
  isNoteAlone?: boolean;
}

export interface RuleContext<R extends RuleName> {
  limits: Limits<R>;
  world: World;
  /** Milliseconds, by zone. These stand, whatever the game declares. */
  zoneBudgets: ReadonlyMap<string, number>;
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
