import { numberReader } from './numbers';

/** Vectors in one cell, as engines print them: `(1, 2, 3)` from Unity and Godot, `X=1 Y=2 Z=3` from Unreal, or `1.0,2.0,3.0`. */

const ROTATOR: Record<string, string> = { p: 'pitch', y: 'yaw', r: 'roll' };
/** With no brackets, only a decimal point tells a vector from a date or a list of ids. */
const BARE = /^(?=.*\.\d)[-+\d.e]+([,; ] ?[-+\d.e]+){2,3}$/i;
const MAX_LENGTH = 400;

const readNumber = numberReader();
/** A number with thousands marks is none. */
const isBare = (cell: string): boolean => BARE.test(cell) && readNumber(cell) === undefined;

interface Packed {
  parts: string[];
  labels: string[];
}

/** `isVector` says that its column is known to hold them. */
function unpack(cell: string, isVector = false): Packed | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  const labelled = [...cell.matchAll(/\b(pitch|yaw|roll|[xyzwpr])=([^\s)]*[^\s),])/gi)];
  if (labelled.length === 3 || labelled.length === 4) {
    const labels = labelled.map((match) => match[1].toLowerCase());
    return {
      parts: labelled.map((match) => match[2]),
      labels: labels.includes('p') ? labels.map((label) => ROTATOR[label] ?? label) : labels,
    };
  }
  const inner = /^[([](.*)[)\]]$/.exec(cell)?.[1].trim() ?? (isVector || isBare(cell) ? cell : undefined);
  const parts = inner?.split(/\s/.test(inner) ? /[,;]?\s+/ : /[,;]/) ?? [];
  if ((parts.length !== 3 && parts.length !== 4) || !parts.every((part) => /\d|nan|inf/i.test(part))) return undefined;
  // Nothing says where a quaternion's w is, so four parts are numbered.
  return { parts, labels: parts.length === 3 ? ['x', 'y', 'z'] : ['0', '1', '2', '3'] };
}

/** Gives each part of a packed column a column of its own. */
export class Unpacker {
  readonly header: string[];
  /** It has vectors whose parts are labelled, as in `X=1 Y=2 Z=3`. */
  readonly hasLabelledParts: boolean;
  private readonly labels: (string[] | undefined)[];
  private readonly packed: boolean;

  constructor(header: string[], sample: string[][]) {
    // Nothing can be told from `0,0,0`.
    const firsts = header.map((_, column) => sample.find((row) => /[^0,; ]/.test(row[column] ?? ''))?.[column] ?? '');
    this.labels = firsts.map((cell) => unpack(cell)?.labels);
    this.hasLabelledParts = firsts.some((cell, column) => this.labels[column] && cell.includes('X='));
    this.packed = this.labels.some(Boolean);
    this.header = header.flatMap(
      (name, column) => this.labels[column]?.map((label) => name && `${name}.${label}`) ?? name,
    );
  }

  cells(row: string[]): string[] {
    if (!this.packed) return row;
    return row.flatMap((cell, column) => {
      const labels = this.labels[column];
      if (!labels) return cell;
      const parts = unpack(cell, true)?.parts;
      return labels.map((_, part) => (parts?.length === labels.length ? parts[part] : cell));
    });
  }
}
