import type { CommandArgument, MarkMessage, PictureMessage, StatusMessage, TimeControl } from '../../protocol/messages';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import type { FileRequests, HowRead, Opened, RecentFile } from './files';
import type { PlaytestRequests, PlaytestsInfo } from './playtests';
import type { TuningRequests, TuningState } from './tuning';

export type * from './files';
export type * from './playtests';
export type * from './tuning';

/**
 * What a hub and its viewer say to each other. A hub serves its own viewer, so the two are always of one version,
 * and none of this is public.
 */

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
  alerts: string[];
  warnings: string[];
  /** About how many chunks it has, for showing progress. */
  chunks: number;
  /** Where it is recorded. */
  path?: string;
  /** For a file: what it was opened from, and how. */
  opened?: Opened;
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
  /** Those that belong to no run, such as a game that was refused. Allowing its `origin` would mend that. */
  alerts: { text: string; origin?: string }[];
  /** Tables that wait for someone to say how they are read. */
  questions: HowRead[];
  playtests?: PlaytestsInfo;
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

/** Each request that a viewer can make: its fields, and its result. */
export interface Requests extends FileRequests, PlaytestRequests, TuningRequests {
  control: [{ run: string } & Partial<TimeControl>, undefined];
  step: [{ run: string; count: number }, undefined];
  /** It is remembered for the game. `null` is no target, and with no `name` the game chooses again. */
  target: [{ run: string; name?: string | null }, undefined];
  /** `chunk` is that of the frame at `time`. */
  picture: [{ run: string; chunk: number; time: number }, PictureMessage | undefined];
  command: [{ run: string; name: string; argument?: CommandArgument }, Answer];
  mark: [{ run: string; mark: Omit<MarkMessage, 'type'> }, undefined];
  cancel: [{ job: string }, undefined];
  dismiss: [{ alert: string }, undefined];
  setDiskBudget: [{ bytes: number }, undefined];
  setChecks: [{ config: AnalysisConfig }, undefined];
  /** `was` is the list that `value` is a change of, if it is one. */
  setPreference: [{ key: string; value: unknown; was?: unknown[] }, undefined];
  /** Lets pages from there be games, until the hub closes. */
  allowOrigin: [{ origin: string }, undefined];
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
