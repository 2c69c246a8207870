import type { CameraSample } from '../../protocol/frame';
import type { Space } from '../../protocol/space';
import type { Extras } from '../export/clip';
import type { ImportOptions } from '../import/options';
import type { Assumption } from '../source';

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

export interface CameraTrack {
  name: string;
  samples: { time: number; camera: CameraSample }[];
}

export interface CameraTracks {
  space: Space;
  tracks: CameraTrack[];
}

export interface Saved {
  file: FileInfo;
  warnings: string[];
}

export interface Opened {
  file: FileInfo;
  level?: FileInfo;
  options: ImportOptions;
  assumptions: Assumption[];
}

/** The requests that open and save files. */
export interface FileRequests {
  /** Gives the new run, or nothing if it was cancelled. */
  open: [{ file: string; level?: string; options?: ImportOptions }, string | undefined];
  /** The cameras of a file, without opening it as a run. */
  cameraTracks: [{ file: string }, CameraTracks | undefined];
  close: [{ run: string }, undefined];
  /** With no `file`, it gives the id of a download. */
  save: [{ run: string; file?: string; name: string; from?: number; to?: number } & Extras, Saved | undefined];
  /** Whether an automatic recording is spared by the disk budget. */
  keep: [{ file: string; kept: boolean }, undefined];
}
