import type { CameraSample } from '../protocol/frame';
import type {
  CommandArgument,
  MarkMessage,
  PictureMessage,
  ReplayRange,
  StatusMessage,
  TimeControl,
  TunedValue,
} from '../protocol/messages';
import type { Space } from '../protocol/space';
import type { AnalysisConfig } from './analysis/config';
import type { AnalysisResult } from './analysis/finding';
import type { Comparison } from './compare/comparison';
import type { FrameRateTest } from './compare/frame-rates';
import type { Proof } from './compare/proof';
import type { Mismatch } from './compare/track';
import type { Extras } from './export/clip';
import type { ImportOptions } from './import/options';
import type { Assumption } from './source';
import type { TunedValues } from './tuning/values';

/**
 * What a hub and its viewer say to each other. A hub serves its own viewer, so the two are always of one version,
 * and none of this is public.
 */

/** A viewer never names a path. It gets an id for each file that the user has chosen, or that the hub has made. */
export interface FileInfo {
  id: string;
  name: string;
  path: string;
}

export interface RecentFile extends FileInfo {
  bytes: number;
  modified: number;
  automatic: boolean;
  /** It is an automatic recording that the disk budget neither counts nor removes. */
  kept: boolean;
}

export interface TuningState {
  /** The paths that were applied again when this run began, each with the value that the game began with. */
  inherited: TunedValues;
  /** What "Save tuning" would write, and the paths in which that differs from the file. */
  toSave: TunedValues;
  unsaved: string[];
  file: { path: string; problem?: string };
  presets: { name: string; values: TunedValues }[];
}

export interface RunInfo {
  id: string;
  name: string;
  kind: 'game' | 'file';
  startedAt: number;
  connected: boolean;
  capabilities: string[];
  hasTape: boolean;
  status?: StatusMessage;
  /** Why the recording stopped, or cannot be read. */
  problems: string[];
  warnings: string[];
  /** About how many chunks it has, for showing progress. */
  chunks: number;
  /** Where it is recorded. */
  path?: string;
  /** For a file: what it was opened from, and how. */
  opened?: { file: FileInfo; level?: FileInfo; options: ImportOptions; assumptions: Assumption[] };
  tuning?: TuningState;
}

export interface Job {
  id: string;
  label: string;
  progress: number;
}

export interface HubState {
  agentUrl: string;
  runs: RunInfo[];
  jobs: Job[];
  /** Trouble that belongs to no run, such as a game that was refused. Allowing its `origin` would mend that. */
  problems: { text: string; origin?: string }[];
  recent: RecentFile[];
  /** `notice` says what the budget last removed. */
  disk: { usedBytes: number; keptBytes: number; budgetBytes: number; folder: string; notice?: string };
  checks: { config: AnalysisConfig; path: string };
  preferences: Record<string, unknown>;
}

/** The game's answer to a command or a replay. */
export interface Answer {
  refused?: string;
  /** A replay has further slices. */
  more?: boolean;
}

/** A run, or a range of it, in game seconds. */
export interface TakeRange {
  run: string;
  from?: number;
  to?: number;
}

/** `url` is where a tape's game is served, in place of its recorded address. */
export type WhatIfRequest = { run: string; url?: string } & ReplayRange;

export interface WhatIfResult {
  /** A run that holds the frames, for its feed. Only the latest few are kept. */
  take: string;
  /** The range as it was played, against this replay. */
  comparison: Comparison;
  /** Of a game that replays itself: how its replay with nothing changed differs from the recording, if it does. */
  mismatch?: Mismatch;
  /** Of a tape: what the replay shows, what the page was kept from doing, and the first error that it threw. */
  proof?: Proof;
  blocked?: string[];
  pageError?: string;
}

export interface CameraTrack {
  name: string;
  samples: { time: number; camera: CameraSample }[];
}

export interface CameraTracks {
  space: Space;
  tracks: CameraTrack[];
}

/** Each request that a viewer can make: its fields, and its result. */
export interface Requests {
  control: [{ run: string } & Partial<TimeControl>, undefined];
  step: [{ run: string; count: number }, undefined];
  /** It gives the id of the game's answer, which is a `tuned` note of the run. Ids rise. */
  edit: [{ run: string; path: string; value: TunedValue }, number];
  /** It is remembered for the game. `null` is no target, and with no `name` the game chooses again. */
  target: [{ run: string; name?: string | null }, undefined];
  /** `chunk` is that of the frame at `time`. */
  picture: [{ run: string; chunk: number; time: number }, PictureMessage | undefined];
  /** If the file has changed on disk and `onConflict` is not given, nothing is written. */
  saveTuning: [{ run: string; onConflict?: 'merge' | 'overwrite' }, { conflicts?: string[] }];
  /** With no `values`, the preset is removed. */
  setPreset: [{ run: string; name: string; values?: TunedValues }, undefined];
  compare: [{ a: TakeRange; b: TakeRange }, Comparison];
  /** Each of these three gives nothing if it was cancelled. */
  whatIf: [WhatIfRequest, WhatIfResult | undefined];
  /** A what-if of which only the figures are wanted. */
  measureWhatIf: [WhatIfRequest, Omit<WhatIfResult, 'take'> | undefined];
  testFrameRates: [Omit<WhatIfRequest, 'hz'>, (FrameRateTest & Pick<WhatIfResult, 'mismatch'>) | undefined];
  /** A text that changes when the code of a replayed game does. It is `null` unless the Vite plugin serves that. */
  savedAt: [Pick<WhatIfRequest, 'run' | 'url'>, string | null | undefined];
  command: [{ run: string; name: string; argument?: CommandArgument }, Answer];
  mark: [{ run: string; mark: Omit<MarkMessage, 'type'> }, undefined];
  /** Gives the new run, or nothing if it was cancelled. */
  open: [{ file: string; level?: string; options?: ImportOptions }, string | undefined];
  /** The cameras of a file, without opening it as a run. */
  cameraTracks: [{ file: string }, CameraTracks | undefined];
  close: [{ run: string }, undefined];
  /** With no `file`, it gives the id of a download. */
  save: [{ run: string; file?: string; name: string; from?: number; to?: number } & Extras, Saved | undefined];
  cancel: [{ job: string }, undefined];
  dismiss: [{ problem: string }, undefined];
  setDiskBudget: [{ bytes: number }, undefined];
  /** Whether an automatic recording is spared by the disk budget. */
  keep: [{ file: string; kept: boolean }, undefined];
  setChecks: [{ config: AnalysisConfig }, undefined];
  /** `was` is the list that `value` is a change of, if it is one. */
  setPreference: [{ key: string; value: unknown; was?: unknown[] }, undefined];
  /** Lets pages from there be games, until the hub closes. */
  allowOrigin: [{ origin: string }, undefined];
}

export interface Saved {
  file: FileInfo;
  warnings: string[];
}

export type ToViewer =
  { type: 'state'; state: HubState } | { type: 'reply'; id: number; result?: unknown; error?: string };

/**
 * A run's data has a socket of its own, on which the hub sends these, packed. The viewer answers each with `+` once it
 * has dealt with it, sends a chunk's number to ask for its frames, and says `watched` or `unwatched` as it shows the run or
 * turns from it.
 */
export type FeedMessage =
  | { notes: string[] }
  | { pages: Uint8Array }
  | { analysis: Analysis }
  /** All that the run held when the feed was opened has been sent. */
  | { caughtUp: true }
  /** A chunk's block, and the one before it. With no block, the chunk is gone. */
  | { chunk: number; block?: Uint8Array; before?: Uint8Array };

export interface Analysis extends AnalysisResult {
  /** The rules have reached the end of what there was. */
  caughtUp: boolean;
}
