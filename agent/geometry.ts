import type { Vec3 } from '../protocol/frame';
import { LIMITS } from '../protocol/limits';
import type { MeshMessage } from '../protocol/messages';
import type { AidOptions, MeshHandle, MeshOptions, Scope, Vector3 } from './api';
import { toText } from './batch-writer';
import { meshTexts, partCount } from './mesh-text';
import { Movers } from './movers';
import type { Recorder } from './recorder';
import { meshKey } from './start';

const MAX_PATH_POINTS = 100_000;
/** What a point of a path costs to keep. */
const POINT_BYTES = 64;

interface Mesh {
  handle: MeshHandle;
  triangles: number;
}

/** The level, its bounds and its paths. Each call throws on bad input, before anything has changed. */
export function createGeometry(recorder: Recorder): Pick<Scope, 'mesh' | 'bounds' | 'path'> {
  const meshes = new Map<string, Mesh>();
  const movers = new Movers(recorder);
  let triangles = 0;

  function setMesh(name: string, options: MeshOptions): MeshHandle {
    const positions = new Float64Array(options.positions);
    const indices = options.indices ? new Uint32Array(options.indices) : undefined;
    const count = (indices?.length ?? positions.length / 3) / 3;
    const before = meshes.get(name);
    const total = triangles + count - (before?.triangles ?? 0);
    if (total > LIMITS.triangles) throw new Error('the level is over the limit of 5 million triangles');
    if (positions.length % 3 || count % 1) throw new Error('a mesh needs whole vertices and whole triangles');
    if (!Number.isFinite(greatestSize(positions))) throw new Error(`a vertex of "${name}" is not finite`);
    if (indices && indices.length > 0 && greatestSize(indices) * 3 >= positions.length)
      throw new Error('an index is past the last vertex');
    const header: Omit<MeshMessage, 'positions'> = {
      type: 'mesh',
      name,
      time: recorder.since,
      material: options.material === undefined ? undefined : toText(options.material),
      blocksCamera: options.blocksCamera === false ? false : undefined,
      blocksSight: options.blocksSight === false ? false : undefined,
    };
    const shape = { positions, indices, triangles: count };
    const removes = positions.length === 0;
    const handle = before?.handle ?? handleOf(name);
    // The run's level stays as it is through a replay.
    if (recorder.isAside || (removes && !before)) return handle;
    const entry = { key: meshKey(name), removes, texts: (serial: number) => meshTexts(header, shape, serial) };
    recorder.keep(entry, partCount(shape), positions.byteLength + (indices?.byteLength ?? 0));
    triangles = total;
    meshes.set(name, { handle, triangles: count });
    if (removes) {
      meshes.delete(name);
      movers.remove(name);
    }
    return handle;
  }

  /** It holds nothing but the name, so a removed mesh costs nothing, and its handle serves a new one of that name. */
  function handleOf(name: string): MeshHandle {
    return {
      at(position, rotation, scale) {
        try {
          if (meshes.has(name)) movers.place(name, position, rotation, scale);
        } catch (error) {
          recorder.failed(name, error);
        }
      },
      remove: () => void setMesh(name, { positions: [] }),
    };
  }

  return {
    mesh: (name, options) => setMesh(toText(name), options),
    bounds(min, max) {
      recorder.declare('bounds', { type: 'bounds', min: finite(min), max: finite(max) });
    },
    path(given, vectors, options) {
      if (vectors.length > MAX_PATH_POINTS) throw new Error('a path is over the limit of 100,000 points');
      const name = toText(given);
      const points = Array.from(vectors, finite);
      const closed = options?.closed ? true : undefined;
      recorder.declare(`path ${name}`, { type: 'path', name, points, closed }, points.length * POINT_BYTES);
    },
  };
}

/** It throws on bad input, before anything has changed. */
export function declareAid(recorder: Recorder, name: string, { kind, points, steers, unit }: AidOptions): void {
  if (points.length > LIMITS.rowsPerFrame) throw new Error('an aid is over the limit of 10,000 points');
  const copies = points.map(({ position, radius, vector, camera }) => ({
    position: finite(position),
    radius: Number.isFinite(radius) ? radius : undefined,
    vector: vector && finite(vector),
    camera: camera && finite(camera),
  }));
  recorder.declare(
    `aid ${name}`,
    {
      type: 'aid',
      name,
      kind: toText(kind),
      points: copies,
      steers: steers ? toText(steers) : undefined,
      unit: unit ? toText(unit) : undefined,
    },
    3 * points.length * POINT_BYTES,
  );
}

function finite({ x, y, z }: Vector3): Vec3 {
  const point: Vec3 = [x, y, z];
  if (!point.every(Number.isFinite)) throw new Error('a point is not finite');
  return point;
}

/** NaN if any is. */
function greatestSize(numbers: Float64Array | Uint32Array): number {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) most = Math.max(most, Math.abs(numbers[i]));
  return most;
}
