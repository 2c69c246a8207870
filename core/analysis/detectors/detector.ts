import type { Frame } from '../../../protocol/frame';
import type { World } from '../../model/world';
import type { Limits, RuleName } from '../catalogue';
import type { Diagnosis } from '../causes/kinds';
import type { Sample } from '../signals/sample';
import type { ViewCheck } from '../signals/view';
import type { Symptoms } from './symptoms';

/** A sight of a fault. Those close in time make one finding, which has the symptom of the one of greatest `size`. */
export interface Observation<R extends RuleName = RuleName> {
  start: number;
  end: number;
  size: number;
  symptom: Symptoms[R];
  cause?: Diagnosis<R>;
  /** With votes, a finding is told by the greatest observation of the cause that got the most. */
  votes?: number;
  /** The mesh or material that it involves. */
  mesh?: string;
  /** The camera and its place. The default is the one in view now. */
  at?: Sample;
  camera?: string;
  /** Observations with different keys are different faults. */
  key?: string;
  /** The longest gap, in seconds, that still makes one finding. */
  joinWithin?: number;
  /** Metres: the size of a jump, or the largest jump that this fault can account for. Below 0, it accounts for nothing. */
  reach?: number;
  /** It is only a note, unless it explains a fault of another rule. */
  isNoteAlone?: boolean;
}

export interface Context<R extends RuleName> {
  limits: Limits<R>;
  world: World;
  /** Milliseconds, by zone. These stand, whatever the game declares. */
  zoneBudgets: ReadonlyMap<string, number>;
  report(observation: Observation<R>): void;
  /** Says that the rule had the data that it needs. */
  judged(): void;
}

/** A detector for one camera on screen. */
export type ViewDetector<R extends RuleName> = (context: Context<R>) => ViewCheck;

/** A detector for the run as a whole. It gets each frame, and the main view's sample when that is valid. */
export type FrameCheck = (frame: Frame, main: Sample | undefined) => void;
export type FrameDetector<R extends RuleName> = (context: Context<R>) => FrameCheck;
