import type { ReplayRange, TunedValue } from '../../protocol/messages';
import type { Comparison } from '../compare/comparison';
import type { FrameRateTest } from '../compare/frame-rates';
import type { Moment } from '../compare/pair-problems';
import type { Proof } from '../compare/proof';
import type { Mismatch } from '../compare/track';
import type { Axis } from '../tuning/axis';
import type { Found } from '../tuning/search';
import type { TunedValues } from '../tuning/values';

export interface TuningState {
  /** The paths whose edits were applied again when this run began, each with the value that it would have without. */
  inherited: TunedValues;
  /** The paths that the game did not load from the file, and that the hub has set from there. */
  lent: string[];
  /** What the file holds, what "Save tuning" would write, and the paths in which those differ. */
  filed: TunedValues;
  toSave: TunedValues;
  unsaved: string[];
  /** The unsaved paths that someone else has changed in the file meanwhile. */
  clashing: string[];
  file: { path: string; failure?: string };
  presets: { name: string; values: TunedValues }[];
}

/** What to do about a file that has changed under unsaved edits. The edits of the paths in `theirs` are dropped. */
export interface SaveChoice {
  onConflict?: 'merge' | 'overwrite';
  theirs?: string[];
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

export interface SearchRequest extends Omit<WhatIfRequest, 'hz'> {
  /** The problem's id, and its moments, by which it is known where a replay finds another cause. */
  problem: string;
  moments: Moment[];
  axes: Axis[];
  replays: number;
}

/** The requests that edit a game, and try its values out. */
export interface TuningRequests {
  /** It gives the id of the game's answer, which is a `tuned` note of the run. Ids rise. */
  edit: [{ run: string; path: string; value: TunedValue }, number];
  /** For a run that has ended, or a file: the game of its name gets them, now or when it next starts. It gives whether it is running. */
  editByName: [{ run: string; values: TunedValues }, boolean];
  /** If the file has changed on disk and `onConflict` is not given, nothing is written. */
  saveTuning: [{ run: string } & SaveChoice, { conflicts?: string[] }];
  /** With no `values`, the preset is removed. */
  setPreset: [{ run: string; name: string; values?: TunedValues }, undefined];
  compare: [{ a: TakeRange; b: TakeRange }, Comparison];
  /** Each of these three gives nothing if it was cancelled. */
  whatIf: [WhatIfRequest, WhatIfResult | undefined];
  /** A what-if of which only the figures are wanted. */
  measureWhatIf: [WhatIfRequest, Omit<WhatIfResult, 'take'> | undefined];
  testFrameRates: [Omit<WhatIfRequest, 'hz'>, (FrameRateTest & Pick<WhatIfResult, 'mismatch'>) | undefined];
  /** A search that is cancelled gives what it has found. */
  findValues: [SearchRequest, Found | undefined];
  /** A text that changes when the code of a replayed game does. It is `null` unless the Vite plugin serves that. */
  savedAt: [Pick<WhatIfRequest, 'run' | 'url'>, string | null | undefined];
}
