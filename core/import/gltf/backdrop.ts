import { Matrix4, Vector3 } from 'three';
import { InputError } from '../../../protocol/errors';
import type { LogMessage, MeshMessage } from '../../../protocol/messages';
import { DEFAULT_SPACE, type Space } from '../../../protocol/space';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import type { InputFile, Source } from '../../source';
import { SpaceConverter } from '../../space';
import type { ImportOptions } from '../options';
import { Reading } from '../reading';
import { type GltfHost, readContainer } from './container';
import { decodeData } from './data';
import { meshMessages, surfacesOf } from './meshes';
import { sceneNodes, worldMatrices } from './scene';

/** A level's meshes, moved by a matrix. */
export type Backdrop = (matrix: Matrix4) => Iterable<MeshMessage>;

/** Reads a glTF's triangles, at rest. */
export async function readBackdrop(file: InputFile, host: GltfHost): Promise<Backdrop> {
  const data = await decodeData(await readContainer(file, host), host, false);
  const nodes = sceneNodes(data.json);
  const surfaces = surfacesOf(data, nodes);
  if (surfaces.length === 0) throw new InputError('the glTF has no triangles to make a level of');
  const atRest = worldMatrices(nodes);
  return function* (matrix) {
    for (const surface of surfaces) {
      const placed = matrix.clone().multiply(atRest.get(surface.node) as Matrix4);
      // What is scaled to nothing is hidden.
      if (placed.getMaxScaleOnAxis() === 0) continue;
      // The prefix keeps a mesh of the run from replacing one of the level.
      yield* meshMessages(data, { ...surface, name: `level/${surface.name}` }, placed);
    }
  };
}

/** Puts a level behind a run, converted to the run's own axes and units. */
export function withBackdrop(source: Source, backdrop: Backdrop, file: InputFile, options: ImportOptions): Source {
  async function* messages(): AsyncGenerator<LogMessage[]> {
    for await (const group of source.messages) {
      const [first, ...rest] = group;
      if (first?.type !== 'hello') {
        yield group;
        continue;
      }
      const reading = new Reading(file, options, 'glTF');
      const matrix = toGameSpace(first.space, reading);
      source.report.assumptions.push(...reading.report.assumptions);
      yield [first];
      for (const mesh of backdrop(matrix)) yield [mesh];
      if (rest.length > 0) yield rest;
    }
  }
  return { report: source.report, messages: messages() };
}

function toGameSpace(space: Space, reading: Reading): Matrix4 {
  const same = (['up', 'handedness', 'forward'] as const).every((key) => space[key] === DEFAULT_SPACE[key]);
  const reason = "glTF's -Z is laid along the game's forward axis, but exporters differ";
  const degrees = same && !reading.options.levelTurn ? 0 : Number(reading.assume('levelTurn', '0', reason));
  // Rounded, so that a quarter turn is exact.
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Math.round(of(degrees / DEGREES_PER_RADIAN)));
  const converter = new SpaceConverter(space);
  const axis = (x: number, y: number, z: number): Vector3 => new Vector3(...converter.toGamePoint([x, y, z]));
  return new Matrix4().makeBasis(axis(cos, 0, -sin), axis(0, 1, 0), axis(sin, 0, cos));
}
