import type { Matrix4 } from 'three';
import { InputError, overLimit } from '../../../protocol/errors';
import type { Frame } from '../../../protocol/frame';
import { LIMITS } from '../../../protocol/limits';
import type { LogMessage } from '../../../protocol/messages';
import { DEFAULT_SPACE } from '../../../protocol/space';
import type { InputFile, Source } from '../../source';
import type { ImportOptions } from '../options';
import { Reading } from '../reading';
import { cameraSample, FRAMES_IN_A_GROUP, frameTimes } from './cameras';
import { type GltfHost, readContainer } from './container';
import { decodeData, type GltfData } from './data';
import { ExportedRun, runExtrasOf } from './exported';
import { meshMessages, type Surface, surfacesOf } from './meshes';
import {
  movingNodes,
  pointersOf,
  type SceneNode,
  sceneNodes,
  transformOf,
  withAncestors,
  worldMatrices,
} from './scene';
import { readTracks, type Track } from './tracks';

/** Reads a glTF's cameras as frames, and its meshes as the level. One with no camera has no frames. */
export async function readGltf(file: InputFile, host: GltfHost, options: ImportOptions = {}): Promise<Source> {
  const reading = new Reading(file, options, 'glTF');
  reading.keepOwnSpace();
  const container = await readContainer(file, host);
  const nodes = sceneNodes(container.json);
  const extras = runExtrasOf(container.json, reading);
  if (extras) {
    const run = new ExportedRun(await decodeData(container, host, true), nodes, extras, reading);
    return { report: reading.report, messages: run.messages() };
  }
  const cameras = nodes.filter(({ json }) => json.camera !== undefined);
  if (cameras.length > LIMITS.rowsPerFrame) throw overLimit('cameras in a frame', LIMITS.rowsPerFrame);
  const data = await decodeData(container, host, cameras.length > 0);
  const surfaces = surfacesOf(data, nodes);
  if (cameras.length + surfaces.length === 0) throw new InputError('the glTF has no camera and no triangles');

  const rig = new Set(withAncestors(cameras).flatMap(pointersOf));
  const movesCamera = (pointer: string): boolean => rig.has(pointer) || pointer.startsWith('/cameras/');
  const tracks = cameras.length > 0 ? readTracks(data, movesCamera, reading) : new Map<string, Track>();
  const cameraTracks = [...tracks].flatMap(([pointer, track]) => (movesCamera(pointer) ? track : []));
  const times = cameras.length > 0 ? frameTimes(cameraTracks, Boolean(data.json.asset.extras), reading) : [];
  const playback = new Playback(data, nodes, cameras, surfaces, tracks);

  async function* messages(): AsyncGenerator<LogMessage[]> {
    yield [{ ...reading.hello('threejs'), space: DEFAULT_SPACE }];
    const atRest = worldMatrices(nodes);
    for (const surface of surfaces) {
      const matrix = playback.moving.has(surface.node) ? undefined : atRest.get(surface.node);
      for (const message of meshMessages(data, surface, matrix)) yield [message];
    }
    for (let start = 0; start < times.length; start += FRAMES_IN_A_GROUP) {
      yield times
        .slice(start, start + FRAMES_IN_A_GROUP)
        .map((time, i) => playback.frame(time, times[start + i - 1] ?? time));
    }
  }
  return { report: reading.report, messages: messages() };
}

class Playback {
  readonly moving: Set<SceneNode>;
  private readonly cameras: SceneNode[];
  private readonly movingSurfaces: Surface[];
  private readonly needed: SceneNode[];

  constructor(
    private readonly data: GltfData,
    nodes: SceneNode[],
    cameras: SceneNode[],
    surfaces: Surface[],
    private readonly tracks: Map<string, Track>,
  ) {
    this.moving = movingNodes(nodes, tracks);
    // The first camera is the active one, and one that moves is the likelier subject.
    this.cameras = [...cameras].sort((a, b) => Number(this.moving.has(b)) - Number(this.moving.has(a)));
    this.movingSurfaces = surfaces.filter(({ node }) => this.moving.has(node));
    if (this.movingSurfaces.length > LIMITS.rowsPerFrame) throw overLimit('moving meshes', LIMITS.rowsPerFrame);
    this.needed = withAncestors([...cameras, ...this.movingSurfaces.map(({ node }) => node)]);
  }

  frame(time: number, before: number): Frame {
    const { json } = this.data;
    const world = worldMatrices(this.needed, this.tracks, time);
    const matrixOf = (node: SceneNode): Matrix4 => world.get(node) as Matrix4;
    const jumped = new Set<SceneNode | undefined>();
    for (const node of this.needed) {
      const jumps = pointersOf(node).some((pointer) => this.tracks.get(pointer)?.jumps(before, time));
      if (jumps || jumped.has(node.parent)) jumped.add(node);
    }
    const cameras = this.cameras.map((node) => {
      const sample = cameraSample(json, node, matrixOf(node), this.tracks, time);
      return jumped.has(node) ? { ...sample, cut: true } : sample;
    });
    const frame: Frame = { type: 'frame', time: time + (json.asset.extras?.camscope.startTime ?? 0), cameras };
    if (this.movingSurfaces.length > 0) {
      frame.transforms = this.movingSurfaces.map(({ name, node }) => transformOf(name, matrixOf(node)));
    }
    return frame;
  }
}
