/** Vectors in one cell, as engines print them: `(1, 2, 3)` from Unity and Godot, `X=1 Y=2 Z=3` from Unreal. */

const ROTATOR: Record<string, string> = { p: 'pitch', y: 'yaw', r: 'roll' };

interface Packed {
  parts: string[];
  labels: string[];
}

function unpack(cell: string): Packed | undefined {
  if (cell.length > 400) return undefined;
  const labelled = [...cell.matchAll(/\b(pitch|yaw|roll|[xyzwpr])=([^\s)]*[^\s),])/gi)];
  if (labelled.length === 3 || labelled.length === 4) {
    const labels = labelled.map((match) => match[1].toLowerCase());
    return {
      parts: labelled.map((match) => match[2]),
      labels: labels.includes('p') ? labels.map((label) => ROTATOR[label] ?? label) : labels,
    };
  }
  const inner = /^[([](.*)[)\]]$/.exec(cell)?.[1].trim();
  const parts = inner?.split(/\s/.test(inner) ? /[,;]?\s+/ : /[,;]/) ?? [];
  if ((parts.length !== 3 && parts.length !== 4) || !parts.every((part) => /\d|nan|inf/i.test(part))) return undefined;
  // Nothing says where a quaternion's w is, so four parts are numbered.
  return { parts, labels: parts.length === 3 ? ['x', 'y', 'z'] : ['0', '1', '2', '3'] };
}

/** Gives each part of a packed column a column of its own. */
export class Unpacker {
  readonly header: string[];
  private readonly labels: (string[] | undefined)[];
  private readonly packed: boolean;

  constructor(header: string[], sample: string[][]) {
    this.labels = header.map((_, column) => unpack(sample.find((row) => row[column])?.[column] ?? '')?.labels);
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
      const parts = unpack(cell)?.parts;
      return labels.map((_, part) => (parts?.length === labels.length ? parts[part] : cell));
    });
  }
}
