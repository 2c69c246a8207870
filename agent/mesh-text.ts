import type { MeshMessage } from '../protocol/messages';

/** A mesh is sent in parts of this size. */
const PART_TRIANGLES = 2000;
/** This many numbers turn into text in about a third of a millisecond. */
const STEP_NUMBERS = 1000;

export interface Shape {
  positions: Float64Array;
  indices: Uint32Array | undefined;
  triangles: number;
}

export function partCount({ triangles }: Shape): number {
  return Math.ceil(triangles / PART_TRIANGLES) || 1;
}

/** The messages of a mesh, with an empty text after each small step of the work. */
export function* meshTexts(header: Omit<MeshMessage, 'positions'>, shape: Shape, serial: number): Generator<string> {
  const isSmall = shape.triangles <= PART_TRIANGLES && shape.positions.length <= PART_TRIANGLES * 9;
  for (let part = 0; part < partCount(shape); part++) {
    const lists = isSmall ? shape : yield* partOf(shape, part);
    let text = JSON.stringify({ ...header, part: isSmall ? undefined : part, serial: serial + part }).slice(0, -1);
    for (const name of ['positions', 'indices'] as const) {
      const numbers = lists[name];
      if (!numbers) continue;
      text += `,"${name}":[`;
      for (let at = 0; at < numbers.length; at += STEP_NUMBERS) {
        text += (at > 0 ? ',' : '') + JSON.stringify([...numbers.slice(at, at + STEP_NUMBERS)]).slice(1, -1);
        yield '';
      }
      text += ']';
    }
    yield `${text}}`;
  }
}

/** Each part has its own vertices. */
function* partOf(shape: Shape, part: number): Generator<string, { positions: number[]; indices: number[] }> {
  const renumbered = new Map<number, number>();
  const positions: number[] = [];
  const indices: number[] = [];
  const end = Math.min(shape.triangles, (part + 1) * PART_TRIANGLES) * 3;
  for (let corner = part * PART_TRIANGLES * 3; corner < end; corner++) {
    const vertex = shape.indices ? shape.indices[corner] : corner;
    const index = renumbered.get(vertex) ?? renumbered.size;
    if (index === renumbered.size) {
      renumbered.set(vertex, index);
      for (let axis = 0; axis < 3; axis++) positions.push(shape.positions[vertex * 3 + axis]);
    }
    if (indices.push(index) % STEP_NUMBERS === 0) yield '';
  }
  return { positions, indices };
}
