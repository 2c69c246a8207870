import type { Vec3 } from '../protocol/frame';
import { LIMITS } from '../protocol/limits';
import type { MeshMessage } from '../protocol/messages';
import { RecordKind } from '../protocol/records';
import type { MeshHandle, MeshOptions, Scope, Vector3 } from './api';
import { keepRotation, keepVector, toText } from './batch-writer';
import type { Recorder } from './recorder';

/** A part this size turns into JSON in about 2 ms. */
const PART_TRIANGLES = 2000;
const MAX_PATH_POINTS = 100_000;

interface Mesh {
  handle: MeshHandle;
  triangles: number;
}

/** The level, its bounds and its paths. Each call throws on bad input, before anything has changed. */
export function createGeometry(recorder: Recorder): Pick<Scope, 'mesh' | 'bounds' | 'path'> {
  const meshes = new Map<string, Mesh>();
  let triangles = 0;

  function setMesh(name: string, options: MeshOptions): MeshHandle {
    const positions = Float64Array.from(options.positions);
    const indices = options.indices ? Uint32Array.from(options.indices) : undefined;
    const count = (indices?.length ?? positions.length / 3) / 3;
    const before = meshes.get(name);
    const total = triangles + count - (before?.triangles ?? 0);
    if (total > LIMITS.triangles) throw new Error('the level is over the limit of 5 million triangles');
    if (positions.length % 3 || count % 1) throw new Error('a mesh needs whole vertices and whole triangles');
    if (!positions.every(Number.isFinite)) throw new Error('a vertex is not finite');
    if (indices?.some((index) => index * 3 >= positions.length)) throw new Error('an index is past the last vertex');
    const header: Omit<MeshMessage, 'positions'> = {
      type: 'mesh',
      name,
      time: recorder.since,
      material: options.material === undefined ? undefined : toText(options.material),
      blocksCamera: options.blocksCamera === false ? false : undefined,
      blocksSight: options.blocksSight === false ? false : undefined,
    };
    recorder.declare(`mesh ${name}`, () => meshParts(header, positions, indices, count));
    const handle = before?.handle ?? createMeshHandle(recorder, name, () => setMesh(name, { positions: [] }));
    meshes.set(name, { handle, triangles: count });
    triangles = total;
    return handle;
  }

  return {
    mesh: (name, options) => setMesh(toText(name), options),
    bounds(min, max) {
      recorder.declare('bounds', { type: 'bounds', time: recorder.since, min: finite(min), max: finite(max) });
    },
    path(given, points, options) {
      if (points.length > MAX_PATH_POINTS) throw new Error('a path is over the limit of 100,000 points');
      const name = toText(given);
      const closed = options?.closed ? true : undefined;
      recorder.declare(`path ${name}`, {
        type: 'path',
        name,
        time: recorder.since,
        points: Array.from(points, finite),
        closed,
      });
    },
  };
}

function finite({ x, y, z }: Vector3): Vec3 {
  const point: Vec3 = [x, y, z];
  if (!point.every(Number.isFinite)) throw new Error('a point is not finite');
  return point;
}

function* meshParts(
  header: Omit<MeshMessage, 'positions'>,
  allPositions: Float64Array,
  allIndices: Uint32Array | undefined,
  triangles: number,
): Generator<MeshMessage> {
  if (triangles <= PART_TRIANGLES && allPositions.length <= PART_TRIANGLES * 9) {
    yield { ...header, positions: [...allPositions], indices: allIndices && [...allIndices] };
    return;
  }
  for (let part = 0; part === 0 || part * PART_TRIANGLES < triangles; part++) {
    const renumbered = new Map<number, number>();
    const positions: number[] = [];
    const indices: number[] = [];
    const end = Math.min(triangles, (part + 1) * PART_TRIANGLES) * 3;
    for (let corner = part * PART_TRIANGLES * 3; corner < end; corner++) {
      const vertex = allIndices ? allIndices[corner] : corner;
      const index = renumbered.get(vertex) ?? renumbered.size;
      if (index === renumbered.size) {
        renumbered.set(vertex, index);
        positions.push(allPositions[vertex * 3], allPositions[vertex * 3 + 1], allPositions[vertex * 3 + 2]);
      }
      indices.push(index);
    }
    yield { ...header, positions, indices, part };
  }
}

const ROTATION = 0b100;
const SCALE = 0b1000;

function createMeshHandle(recorder: Recorder, name: string, clear: () => void): MeshHandle {
  const { writer } = recorder;
  /** Position, rotation and scale. Only a mesh that moves has them, and costs anything in a frame. */
  let numbers: Float64Array | undefined;
  let mask = 0;

  function write(): void {
    if (!numbers || !mask || !recorder.beginRow(RecordKind.transform, writer.keep(name))) return;
    writer.exacts(numbers, 0, 3);
    if (mask & ROTATION) writer.singles(numbers, 3, 4);
    if (mask & SCALE) writer.singles(numbers, 7, 3);
    writer.commit(RecordKind.transform, mask);
  }

  function hold(): () => void {
    const held = [mask, numbers?.slice()] as const;
    return () => {
      mask = held[0];
      numbers?.set(held[1] ?? []);
    };
  }

  recorder.holders.push(hold);

  return {
    at(position, rotation, scale) {
      try {
        if (!numbers) recorder.finishers.push(write);
        numbers ??= new Float64Array(10);
        keepVector(numbers, 0, position);
        if (rotation) keepRotation(numbers, 3, rotation);
        if (scale) keepVector(numbers, 7, scale);
        mask = 0b11 | (rotation ? ROTATION : 0) | (scale ? SCALE : 0);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    remove() {
      mask = 0;
      clear();
    },
  };
}
