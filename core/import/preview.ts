import { InputError } from '../../protocol/errors';
import type { Space } from '../../protocol/space';
import type { Assumption, InputFile } from '../source';
import { lookAtTable, readTable, SAMPLE_LINES } from './csv';
import { type Pose, standardPoses } from './levelling';
import type { ImportOptions } from './options';
import { ColumnsError, type Roles } from './table/columns';
import type { Table } from './table/header';
import type { Role } from './table/names';
import { thinned } from './table/shapes';

/** What a table's first rows come to with some options. The reader itself makes it, so it cannot differ from the run. */
export interface TablePreview {
  columns: { name: string; meaning: Role | 'value' }[];
  rows: string[][];
  assumptions: Assumption[];
  warnings: string[];
  /** Why the table cannot be read so. */
  failure?: string;
  /** A person should look before it is opened: a guess is in doubt, or columns are not understood. */
  isAmbiguous: boolean;
  /** What the times are read in, also where the file says so and nothing is assumed. */
  timeUnit?: string;
  space?: Space;
  /** Some of the first frames' poses, in the standard space. */
  path: Pose[];
  frames: number;
  seconds: number;
  /** Those frames are all of the file's. */
  isWhole: boolean;
}

const ROWS_SHOWN = 5;
const CHARACTERS_SHOWN = 40;
const POSES_DRAWN = 500;

/** It throws for a file in which there is no table to show. */
export async function previewTable(file: InputFile, options: ImportOptions): Promise<TablePreview> {
  const found = await lookAtTable(file, options);
  const { table, layout, reading } = found;
  const { assumptions, warnings } = reading.report;
  const given = new Set(layout.chosen);
  let read: Roles = layout.roles;
  const poses: Pose[] = [];
  const outcome: Pick<TablePreview, 'failure' | 'isAmbiguous' | 'timeUnit' | 'space' | 'isWhole'> = {
    isAmbiguous: false,
    isWhole: false,
  };
  try {
    const { source, reader } = readTable(found);
    read = reader.roles;
    outcome.timeUnit = reader.scale.unit;
    // What is warned of before any row has been read is of the columns.
    outcome.isAmbiguous = warnings.length > 0 || assumptions.some(({ doubtful }) => doubtful);
    outcome.isWhole = true;
    for await (const group of source.messages) {
      for (const message of group) {
        if (message.type === 'hello') outcome.space = message.space;
        if (message.type === 'frame' && message.cameras) poses.push({ ...message.cameras[0], time: message.time });
      }
      outcome.isWhole = poses.length <= SAMPLE_LINES;
      if (!outcome.isWhole) break;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    outcome.failure = error.message;
    // Where no column is named as the time, the one that was taken for it may be the fault.
    outcome.isAmbiguous ||= error instanceof ColumnsError || !layout.roles.time?.meanings.length;
  }
  const roles = Object.entries(layout.roles).filter(([role]) => read[role as Role] || given.has(role as Role));
  const meanings = new Map(roles.map(([role, column]) => [column, role as Role]));
  const first = outcome.failure ? [] : poses.slice(0, SAMPLE_LINES);
  return {
    ...outcome,
    columns: table.columns.map((column) => ({ name: column.name, meaning: meanings.get(column) ?? 'value' })),
    rows: rowsShown(table).map((cells) => cells.map((cell) => cell.slice(0, CHARACTERS_SHOWN))),
    assumptions,
    warnings,
    path: outcome.space ? standardPoses(thinned(first, POSES_DRAWN), outcome.space) : [],
    frames: first.length,
    seconds: (first.at(-1)?.time ?? 0) - (first[0]?.time ?? 0),
  };
}

/** The rows of a tracker that is starting up are mostly empty, and show nothing of what the columns are. */
function rowsShown({ sample, columns }: Table): string[][] {
  const start = sample.findIndex((cells) => cells.filter(Boolean).length >= columns.length / 2);
  return sample.slice(Math.max(start, 0)).slice(0, ROWS_SHOWN);
}
