import { Box3, type Matrix4, Vector3 } from 'three';
import type { Vec3 } from '../../protocol/frame';
import { entry } from '../maps';
import { findCreases } from '../model/creases';
import type { Part } from '../model/level-part';
import { contoursOf } from './contours';
import { endsOf, type Line, lengthOf, type MapView, onMap } from './plan';

/** Metres. A shorter line is a detail that no map shows, or an upright edge seen from above. */
const SHORTEST = 0.1;
/** Ends that are the same to a centimetre are one. */
const PER_METER = 100;

const point = new Vector3();

/** A mesh where it now stands, as a map shows it: its sharp edges, and from above the contours of its slopes. */
export function outlineOf(parts: Part[], view: MapView): Line[] {
  const shown = parts.filter(({ box }) => !box.isEmpty());
  const edges = joined(shown.flatMap((part) => edgesOf(part, view)));
  if (view === 'front' || shown.length === 0) return edges;
  const size = shown.reduce((all, { box }) => all.union(box), new Box3()).getSize(point);
  return [...edges, ...contoursOf(trianglesOf(shown), size.toArray())];
}

const placed = (numbers: ArrayLike<number>, vertex: number, toWorld: Matrix4): Vec3 =>
  point
    .fromArray(numbers, 3 * vertex)
    .applyMatrix4(toWorld)
    .toArray();

function edgesOf({ geometry, toLocal }: Part, view: MapView): Line[] {
  const toWorld = toLocal.clone().invert();
  const ends = findCreases(
    geometry.attributes.position.array as Float32Array,
    new Uint32Array(geometry.index?.array ?? []),
  );
  const lines: Line[] = [];
  for (let end = 0; end < ends.length / 3; end += 2) {
    const [a, b] = [onMap(placed(ends, end, toWorld), view), onMap(placed(ends, end + 1, toWorld), view)];
    const line: Line = [a[0], a[1], b[0], b[1], Math.min(a[2], b[2]), Math.max(a[2], b[2])];
    if (lengthOf(line) >= SHORTEST) lines.push(line);
  }
  return lines;
}

function* trianglesOf(parts: Part[]): Generator<Vec3[]> {
  for (const { geometry, toLocal } of parts) {
    const toWorld = toLocal.clone().invert();
    const [vertices, corners] = [geometry.attributes.position.array, geometry.index?.array ?? []];
    const corner = (i: number): Vec3 => placed(vertices, corners[i], toWorld);
    for (let i = 0; i < corners.length; i += 3) yield [corner(i), corner(i + 1), corner(i + 2)];
  }
}

/** A wall's top and bottom edges make one line, which has its height. */
function joined(edges: Line[]): Line[] {
  const lines = new Map<string, Line>();
  for (const edge of edges) {
    const key = endsOf(edge, (part) => Math.round(part * PER_METER));
    const line = entry(lines, key, () => edge);
    [line[4], line[5]] = [Math.min(line[4], edge[4]), Math.max(line[5], edge[5])];
  }
  return [...lines.values()];
}
