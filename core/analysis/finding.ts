import type { Vec3 } from '../../protocol/frame';
import type { Gap } from '../model/gap';
import type { RuleName, Severity } from './catalogue';

/** A quantity whose plot shows a fault. `distance` is to the target, and `lag` is from the desired position. */
export type Evidence = 'speed' | 'acceleration' | 'turnRate' | 'distance' | 'fov' | 'roll' | 'lag' | 'dt';

export interface Cause {
  kind: string;
  text: string;
  /** The write to the camera that did it, which a replay finds. */
  source?: { function: string; file: string; line: number };
}

export interface Finding {
  /** The same in every snapshot, and in every analysis of the same run with the same config. */
  id: string;
  rule: RuleName;
  severity: Severity;
  /** Empty when the frame had no camera. */
  camera: string;
  /** Game seconds. */
  start: number;
  end: number;
  message: string;
  cause?: Cause;
  fix?: string;
  /** The other rules that the same fault tripped. */
  related?: RuleName[];
  /** Where the camera was, in the game's space. Absent when it has had no valid position. */
  position?: Vec3;
  evidence: Evidence[];
  /** The numbers behind the words, in SI units and degrees. */
  measured: Record<string, number>;
  /** The id of its problem. */
  problem: string;
  /** The mesh or material that it involves. */
  mesh?: string;
  /** An `accept` entry of the config matches it, so it is only a note. */
  accepted?: true;
  /** The reason that the entry gives. */
  why?: string;
}

/** What a person fixes with one change. Its words are those of its worst finding. */
export interface Problem {
  /** The same in other plays of the same game. */
  id: string;
  rule: RuleName;
  severity: Severity;
  camera: string;
  cause?: Cause;
  message: string;
  fix?: string;
  count: number;
  /** Ids, in order of time. */
  findings: string[];
  /** How many files it is in. */
  runs: number;
  /** All its findings are. */
  accepted?: true;
  /** The reasons that are given for those that are accepted. */
  why?: string;
}

/** A rule that could not tell, which is not the same as passing. */
export interface Skipped {
  rule: RuleName;
  /** What to record. */
  needs: string;
}

/** Figures for the main view. One that the data cannot give is absent. */
export interface Summary {
  frames: number;
  /** Game seconds: the time of the first frame, and from there to the last. */
  start: number;
  duration: number;
  hiddenSeconds?: number;
  offScreenSeconds?: number;
  /** Degrees a second, over a tenth of a second. */
  peakTurnRate?: number;
  /** Root mean square, in m/s³. */
  rmsJerk?: number;
  /** Metres from the desired position. */
  meanLag?: number;
  peakLag?: number;
}

export interface AnalysisResult {
  /** Worst first. */
  problems: Problem[];
  findings: Finding[];
  skipped: Skipped[];
  summary: Summary;
  /** For each rule, how many warnings and errors came after the most that are kept. */
  omitted: Partial<Record<RuleName, number>>;
  /** The parts of the run that the rules never saw. */
  incomplete: Gap[];
}
