import type { CameraSample } from '../../protocol/frame';
import type { Space } from '../../protocol/space';
import type { Extras } from '../export/clip';
import type { ImportOptions } from '../import/options';
import type { TablePreview } from '../import/preview';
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
  /** A folder of playtests. */
  isFolder: boolean;
  /** The path of the automatic recording that it is, or that was made from it. */
  recording?: string;
  /** The disk budget neither counts nor removes that recording. */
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

export interface HowRead {
  file: FileInfo;
  level?: FileInfo;
  options: ImportOptions;
}

export interface Opened extends HowRead {
  assumptions: Assumption[];
}

/** The requests that open and save files. */
export interface FileRequests {
  /**
   * Gives the file's run, or nothing if it is a folder of playtests, was cancelled or has become one of the hub's `questions`. What is left out is as
   * it was last time, and a `level` of `null` is none.
   */
  open: [
    {
      file: string;
      level?: string | null;
      options?: ImportOptions;
      /** The `options` are someone's whole answer, so no others are added and nothing is asked. */
      isSettled?: boolean;
      /** The run that is read again, even if its file has changed since. */
      replaces?: string;
    },
    string | undefined,
  ];
  /** It gives nothing for a file that is no table. */
  preview: [{ file: string; options: ImportOptions }, TablePreview | undefined];
  dismissQuestion: [{ file: string }, undefined];
  /** The cameras of a file, without opening it as a run. */
  cameraTracks: [{ file: string }, CameraTracks | undefined];
  close: [{ run: string }, undefined];
  /** With no `file`, it gives the id of a download. */
  save: [{ run: string; file?: string; name: string; from?: number; to?: number } & Extras, Saved | undefined];
  /** Whether an automatic recording is spared by the disk budget. */
  keep: [{ file: string; kept: boolean }, undefined];
}
