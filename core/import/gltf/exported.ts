import type { Matrix4 } from 'three';
import type { Frame, TransformSample } from '../../../protocol/frame';
import { readFrame } from '../../../protocol/frame-reader';
import type { LogMessage, MeshMessage, Note } from '../../../protocol/messages';
import { parseMessage, validate } from '../../../protocol/parse';
import { DEFAULT_SPACE } from '../../../protocol/space';
import { leftOutText } from '../../export/left-out';
import { entry } from '../../maps';
import { TimeOrder } from '../../model/order';
import { sameValue } from '../../same-value';
import { firstWhere } from '../../search';
import type { Reading } from '../reading';
import { cameraSample, FRAMES_IN_A_GROUP } from './cameras';
import type { GltfData } from './data';
import { type Changes, EXTRAS_VERSION, KEYED, keyTime, type RunExtras, runExtrasSchema } from './extras';
import { meshMessages, type Surface, surfacesOf } from './meshes';
import { movingNodes, pointersOf, type SceneNode, transformOf, withAncestors, worldMatrices } from './scene';
import type { Gltf } from './schema';
import { readTracks, type Track } from './tracks';

/** The account of its run that an export has, if this glTF is one and is to be read as one. */
export function runExtrasOf({ asset, cameras }: Gltf, reading: Reading): RunExtras | undefined {
  const extras = asset.extras?.camscope;
  const { frameRate = 'keys' } = reading.options;
  if (!extras) return undefined;
  if (extras.version === EXTRAS_VERSION && frameRate === 'keys')
    return validate(runExtrasSchema, extras, 'glTF.asset.extras.camscope');
  if (extras.version !== undefined || cameras.length > 1) {
    const why =
      extras.version === EXTRAS_VERSION
        ? 'its frames are made anew at the chosen rate'
        : `it was exported by ${extras.version === undefined ? 'an earlier' : 'a newer'} Camscope`;
    reading.warn(
      `${why}, so it has no targets or cuts, every camera exists throughout, and the first is the active one`,
    );
  }
  return undefined;
}

/** Reads one of Camscope's own exports back into the run that it was made from. */
export class ExportedRun {
  private readonly tracks: Map<string, Track>;
  private readonly surfaces = new Map<SceneNode, Surface[]>();
  private readonly subjects: Record<'camera' | 'target', Map<unknown, { node: SceneNode; changes: Changes }>>;
  /** The meshes that transforms place, each with the last one given. */
  private readonly placed = new Map<SceneNode, TransformSample | undefined>();
  /** The nodes of cameras and targets. */
  private readonly watched: SceneNode[];

  constructor(
    private readonly data: GltfData,
    private readonly nodes: SceneNode[],
    private readonly extras: RunExtras,
    private readonly reading: Reading,
  ) {
    this.tracks = readTracks(data, () => false, reading);
    for (const node of nodes.filter(({ json }) => json.extras?.camscope?.role === 'switch')) {
      node.json.scale = undefined;
      for (const pointer of pointersOf(node)) this.tracks.delete(pointer);
    }
    const subjectsOf = (kind: 'camera' | 'target'): (typeof this.subjects)['camera'] => {
      const named = new Map(nodes.map((node) => [node.json.extras?.camscope?.[kind], node]));
      const found = extras[`${kind}s`].flatMap(({ name, changes }) => {
        const node = named.get(name);
        if (node && (kind === 'target' || node.json.camera !== undefined)) return [[name, { node, changes }] as const];
        reading.warn(`the ${kind} "${name}" has been taken out of the file since it was exported`);
        return [];
      });
      return new Map(found);
    };
    this.subjects = { camera: subjectsOf('camera'), target: subjectsOf('target') };
    for (const { name } of nodes.filter(({ json }) => json.camera !== undefined && !json.extras?.camscope)) {
      reading.warn(`the camera "${name}" was added to the file after it was exported, and is not shown`);
    }
    for (const surface of surfacesOf(data, nodes)) entry(this.surfaces, surface.node, () => []).push(surface);
    const moving = movingNodes(nodes, this.tracks);
    for (const node of this.surfaces.keys()) if (moving.has(node)) this.placed.set(node, undefined);
    this.watched = Object.values(this.subjects).flatMap((byName) => [...byName.values()].map(({ node }) => node));
    if (extras.leftOut.length > 0) reading.warn(leftOutText(extras.leftOut));
  }

  async *messages(): AsyncGenerator<LogMessage[]> {
    const { times, startTime, hello, notes } = this.extras;
    const order = new TimeOrder();
    yield [noteOf({ ...this.reading.hello('threejs'), ...hello, type: 'hello', space: DEFAULT_SPACE })];
    yield order.merge(notes.map(noteOf), []);
    const atRest = worldMatrices(this.nodes);
    const changes = this.levelChanges();
    let frames: Frame[] = [];
    let seconds: number | undefined;
    for (let index = 0; index <= times.length; index++) {
      const change = changes.get(index);
      if (change || frames.length === FRAMES_IN_A_GROUP || index === times.length) {
        yield order.merge([], frames);
        frames = [];
      }
      if (change) for (const mesh of this.meshesOf(change, times[index - 1], atRest)) yield order.merge([mesh], []);
      if (index === times.length) break;
      seconds = keyTime(times[index] - startTime, seconds);
      frames.push(this.frame(index, seconds));
    }
    yield order.rest();
  }

  /** By the frame that first has them. */
  private levelChanges(): Map<number, LevelChange> {
    const changes = new Map<number, LevelChange>();
    const at = (frame: number): LevelChange => entry(changes, frame, () => ({ removed: [], added: [] }));
    for (const node of this.surfaces.keys()) {
      const { from = 0, until } = node.json.extras?.camscope ?? {};
      at(from).added.push(node);
      if (until !== undefined) at(until).removed.push(node);
    }
    return changes;
  }

  private *meshesOf(
    { removed, added }: LevelChange,
    time: number | undefined,
    atRest: Map<SceneNode, Matrix4>,
  ): Generator<MeshMessage> {
    const timed = time === undefined ? {} : { time };
    // A shape that is replaced is removed too, so that the next does not take over its place.
    for (const node of removed) yield { type: 'mesh', name: meshName(node), positions: [], ...timed };
    for (const node of added) {
      let part = 0;
      for (const surface of this.surfaces.get(node) ?? []) {
        for (const { part: _, ...message } of meshMessages(
          this.data,
          surface,
          this.placed.has(node) ? undefined : atRest.get(node),
        )) {
          yield { ...message, name: meshName(node), ...timed, ...(part > 0 && { part }) };
          part++;
        }
      }
    }
  }

  private frame(index: number, seconds: number): Frame {
    const { tracks, placed } = this;
    const present = [...placed.keys()].filter(({ json }) => {
      const { from = 0, until = Number.POSITIVE_INFINITY } = json.extras?.camscope ?? {};
      return index >= from && index < until;
    });
    const world = worldMatrices(withAncestors([...this.watched, ...present]), tracks, seconds);
    const fields = fieldsAt(this.extras.frames, index);
    const rowsOf = (kind: 'camera' | 'target'): object[] | undefined => {
      const names = fields[`${kind}s`];
      if (!Array.isArray(names) || names.length === 0) return undefined;
      return names.flatMap((name) => {
        const subject = this.subjects[kind].get(name);
        if (!subject) return [];
        const { node, changes } = subject;
        const matrix = world.get(node) as Matrix4;
        const keyed =
          kind === 'camera' ? cameraSample(this.data.json, node, matrix, tracks, seconds) : transformOf(name, matrix);
        const row = fieldsAt(changes, index);
        for (const field of ['position', 'rotation', 'fov'])
          if (row[field] === KEYED) row[field] = keyed[field as keyof typeof keyed];
        return { ...row, name };
      });
    };
    const frame = readFrame({
      ...fields,
      time: this.extras.times[index],
      cameras: rowsOf('camera'),
      targets: rowsOf('target'),
    });
    const transforms = present.flatMap((node) => {
      const transform = transformOf(meshName(node), world.get(node) as Matrix4);
      if (sameValue(transform, placed.get(node))) return [];
      placed.set(node, transform);
      return transform;
    });
    return transforms.length > 0 ? { ...frame, transforms } : frame;
  }
}

interface LevelChange {
  removed: SceneNode[];
  added: SceneNode[];
}

const meshName = ({ json, name }: SceneNode): string => json.extras?.camscope?.mesh ?? name;

function fieldsAt(changes: Changes, frame: number): Record<string, unknown> {
  const fields = Object.entries(changes).map(([field, list]) => [
    field,
    list[firstWhere(list.length, (i) => list[i][0] > frame) - 1]?.[1],
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== null && value !== undefined));
}

/** Checked as a line of a camera log is. */
const noteOf = (json: object): Note => parseMessage(JSON.stringify(json)) as Note;
