import type { Finding } from '../analysis/finding';
import type { MapDrawing } from '../playtests/drawing';
import type { SpotWords } from '../playtests/trouble-map';
import type { MergedProblem, Unreadable } from '../report/batch';

/** The playtests that a hub has checked last. */
export interface PlaytestsInfo {
  /** It is new for each check. */
  id: string;
  name: string;
  /** The config of the rules has changed since. */
  isStale: boolean;
}

export interface LevelOverview {
  name: string;
  runs: number;
  seconds: number;
  problems: Omit<MergedProblem, 'findings'>[];
}

export interface PlaytestsOverview {
  levels: LevelOverview[];
  /** `remarks` are what was assumed in reading it, and its warnings. */
  runs: { file: string; passed: boolean; verdict: string; remarks: string[] }[];
  unreadable: Unreadable[];
}

/** `run` is an index of the overview's runs, and `startTime` is when that began. */
export interface PlaytestMoment {
  run: number;
  file: string;
  startTime: number;
  finding: Finding;
}

/** An index of the overview's levels, and the id of one of its problems, or none for all. */
export interface MapChoice {
  level: number;
  problem?: string;
}

export interface PlaytestRequests {
  /** Checks files and folders together. A browser gives the `name` of their folder, and those that it could not send. */
  checkPlaytests: [{ files: string[]; level?: string; name?: string; unsent?: Unreadable[] }, undefined];
  /** With what the folders hold by now, and today's config. */
  checkPlaytestsAgain: [Record<string, never>, undefined];
  closePlaytests: [Record<string, never>, undefined];
  playtests: [Record<string, never>, PlaytestsOverview];
  troubleMap: [MapChoice, { drawing: MapDrawing; spots: SpotWords[] }];
  /** The worst moments of a map, or of one of its hot spots, and how many there are in all. */
  playtestMoments: [MapChoice & { spot?: number }, { moments: PlaytestMoment[]; count: number }];
  /** Opens one of the runs, read as it was for the check. */
  openPlaytest: [{ run: number }, string | undefined];
}
