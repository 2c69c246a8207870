import type { Color, Pose, SceneEntity, Time, TriangleListPrimitive } from '@foxglove/schemas';
import type { TransformSample, Vec3 } from '../../../protocol/frame';
import { LIMITS } from '../../../protocol/limits';
import type { MeshMessage } from '../../../protocol/messages';
import { entry } from '../../maps';
import { subtract } from '../../math/vector';
import { trianglesOf } from '../../model/meshes';
import { sameValue } from '../../same-value';
import type { SpaceConverter } from '../../space';
import { standardTransform } from '../standard';
import type { Post } from './file';
import { entityOf, isDrawable, isPose, pointOf, poseOf, sceneOf, transformOf, WORLD } from './geometry';
import type { Piece } from './survey';

/** A person has to switch each topic on, so only this many sets of meshes get topics of their own. */
const OWN_TOPICS = 4;
/** At most some 70 MB of JSON, which a viewer parses in one go. */
const TRIANGLES_IN_A_MESSAGE = 400_000;
/** How many triangles may be sent for the meshes that come and go. After that, they are left out. */
const CHANGING_TRIANGLES = LIMITS.triangles;

/** The viewers draw no edges, so a step would be lost against a floor of the same colour. */
const SOLIDS: Color[] = [0.5, 0.62, 0.74, 0.86].map((light) => ({ r: 0.9 * light, g: 0.94 * light, b: light, a: 1 }));
/** For a mesh that lets a camera through. */
const SHEER: Color = { r: 0.45, g: 0.65, b: 0.5, a: 0.5 };

const solidOf = (mesh: string): Color =>
  SOLIDS[[...mesh].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % SOLIDS.length];
const frameOf = (mesh: string): string => `meshes/${mesh}`;

/**
 * Writes the level so that it is right after any seek, with few topics and little repeated. Meshes that come and go
 * together share a topic, which says them once. Those that are left over share one that says them all at each change.
 */
export class LevelWriter {
  private readonly steady: { topic: string; pieces: Piece[] }[] = [];
  private readonly changes = new Map<number, { came: Piece[]; went: Piece[] }>();
  private readonly changing = new Set<Piece>();
  private changingSent = 0;
  private readonly placed: Set<string>;
  private readonly poses = new Map<string, Pose>();
  private previous?: { time: Time; moved: boolean };

  constructor(
    pieces: Piece[],
    private readonly space: SpaceConverter,
    private readonly warn: (text: string) => void,
  ) {
    this.placed = new Set(pieces.filter(({ scale }) => scale).map(({ name }) => name));
    const sets = new Map<string, Piece[]>();
    for (const piece of pieces) entry(sets, `${piece.from} ${piece.until}`, () => []).push(piece);
    const size = (set: Piece[]): number => set.reduce((sum, { triangles }) => sum + triangles, 0);
    const largestFirst = [...sets.values()].sort((a, b) => size(b) - size(a));
    for (const set of largestFirst.slice(0, OWN_TOPICS).flatMap(inMessages)) {
      this.steady.push({
        topic: this.steady.length === 0 ? '/level' : `/level/${this.steady.length + 1}`,
        pieces: set,
      });
    }
    for (const piece of largestFirst.slice(OWN_TOPICS).flat()) {
      entry(this.changes, piece.from, () => ({ came: [], went: [] })).came.push(piece);
      entry(this.changes, piece.until, () => ({ came: [], went: [] })).went.push(piece);
    }
  }

  *shapes(frame: number, time: Time): Generator<Post> {
    const post = (topic: string, pieces: Piece[]): Post => {
      const entities = pieces.flatMap((piece) => this.entity(piece, time));
      return { topic, schema: 'SceneUpdate', time, message: sceneOf(time, entities) };
    };
    for (const { topic, pieces } of this.steady) {
      if (pieces[0].from === frame) yield post(topic, pieces);
      else if (pieces[0].until === frame) yield post(topic, []);
    }
    const change = this.changes.get(frame);
    if (!change) return;
    for (const piece of change.went) this.changing.delete(piece);
    for (const piece of change.came) this.changing.add(piece);
    let triangles = 0;
    for (const piece of this.changing) triangles += piece.triangles;
    this.changingSent += triangles;
    if (this.changingSent > CHANGING_TRIANGLES || triangles > TRIANGLES_IN_A_MESSAGE) {
      this.warn(
        `the level changes too much to keep it all: from ${time.sec} s on, the smaller meshes that come and go are left out`,
      );
      this.changes.clear();
      this.changing.clear();
    }
    yield post('/level/changing', [...this.changing]);
  }

  /** All the meshes' places, whenever one changes. This comes first in a frame, since it may add to the one before. */
  places(transforms: TransformSample[], time: Time): Post[] {
    const { poses, previous } = this;
    const post = (at: Time): Post => ({
      topic: '/tf/level',
      schema: 'FrameTransforms',
      time: at,
      message: { transforms: [...poses].map(([name, pose]) => transformOf(at, frameOf(name), pose)) },
    });
    const moves = transforms.flatMap((transform) => {
      const { name, position, rotation } = standardTransform(transform, this.space);
      if (!this.placed.has(name) || !isPose(position, rotation)) return [];
      const pose = poseOf(position, rotation);
      return sameValue(pose, poses.get(name)) ? [] : { name, pose };
    });
    this.previous = { time, moved: moves.length > 0 };
    if (moves.length === 0) return [];
    // A viewer that has read ahead would slide a mesh from where it was last placed.
    const held = previous && !previous.moved && poses.size > 0 ? [post(previous.time)] : [];
    for (const { name, pose } of moves) poses.set(name, pose);
    return [...held, post(time)];
  }

  private entity({ name, parts, scale }: Piece, time: Time): SceneEntity[] {
    const triangles = parts.flatMap((part) => this.triangles(part, scale));
    const metadata = parts[0].material === undefined ? [] : [{ key: 'material', value: parts[0].material }];
    return triangles.length === 0 ? [] : [entityOf(time, name, scale ? frameOf(name) : WORLD, { triangles, metadata })];
  }

  /** The viewers light both sides of a triangle, so its winding does not matter. */
  private triangles(part: MeshMessage, scale: Vec3 = [1, 1, 1]): TriangleListPrimitive[] {
    const { name, positions, indices = [], blocksCamera } = part;
    const vertices = Array.from({ length: positions.length / 3 }, (_, i) => {
      const point = this.space.point(positions.slice(i * 3, i * 3 + 3) as Vec3);
      return point.map((length, axis) => length * scale[axis]) as Vec3;
    });
    if (trianglesOf(part) === 0) return [];
    if (!vertices.every(isDrawable)) {
      this.warn(`the mesh "${name}" has a vertex that is not finite, and was left out`);
      return [];
    }
    // From a vertex of its own, so that a mesh far from the origin keeps its precision.
    const points = vertices.map((vertex) => pointOf(subtract(vertex, vertices[0])));
    return [
      { pose: poseOf(vertices[0]), points, color: blocksCamera === false ? SHEER : solidOf(name), colors: [], indices },
    ];
  }
}

/** Parts a set of meshes, and if need be a mesh, into sets that each fit in a message. */
function inMessages(set: Piece[]): Piece[][] {
  const messages: Piece[][] = [[]];
  let triangles = 0;
  for (const piece of set) {
    let share: Piece | undefined;
    for (const part of piece.parts) {
      if (triangles > 0 && triangles + trianglesOf(part) > TRIANGLES_IN_A_MESSAGE) {
        messages.push([]);
        [triangles, share] = [0, undefined];
      }
      if (!share) {
        share = { ...piece, parts: [] };
        messages[messages.length - 1].push(share);
      }
      share.parts.push(part);
      triangles += trianglesOf(part);
    }
  }
  return messages;
}
