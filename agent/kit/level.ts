import { LIMITS } from '../../protocol/limits';
import type { MeshHandle, MeshOptions } from '../api';
import { realNowMs } from '../platform';
import { bake } from './bake';
import type { Engine, Extent, Mesh, Options, RayHit, SceneNode } from './engine';
import { holds, partsOf, placeOf, shapeOf, trianglesOf } from './extents';
import { labelOf } from './labels';
import { determinant, IDENTITY, inverse, isSheared, type Matrix, multiply, Pose, sameMatrix } from './matrix';
import { Names } from './names';
import { type Surveyed, survey } from './survey';
import type { View } from './view';

const DEFAULT_TRIANGLES = 500_000;
/** The viewer draws each piece on its own, and the checks ask each one in turn. */
const MAX_PIECES = 4000;
/** Each costs about 50 bytes in every frame. */
const MAX_MOVERS = 256;
/** What changes all the time is not sent again until it has been left alone for this long. */
const SETTLE_MS = 1000;

interface Piece {
  found: Surveyed;
  extent: Extent;
  place: Float64Array;
  shape: number;
  /** It may be sent from this time on. */
  settledMs: number;
  /** The last walk of the scene that met it. */
  walk: number;
  /** It stretches along its own axes, so it can only be followed from its own space. */
  local?: boolean;
  /** It is given when the piece is first sent, or hit by a ray. */
  name?: string;
  sent?: { handle: MeshHandle; triangles: number; fromSent: Matrix; outdated: boolean };
}

/** Games hide an object by scaling it to nothing. */
function hasVolume(place: Matrix): boolean {
  const volume = determinant(place);
  return volume !== 0 && Number.isFinite(volume + place[12] + place[13] + place[14]);
}

/** How much may be done in one tick: while looking for changes, and while there are triangles to copy. */
export interface Allowance {
  watchMs: number;
  watchSteps: number;
  sendMs: number;
}

export interface LevelHost {
  readonly options: Options;
  /** The main view, as it last drew. */
  readonly view: View;
  target(): SceneNode | undefined;
  saw(found: Surveyed, hasMoved: boolean): void;
  /** With `fromStart`, the mesh is also in the frames that were recorded while it was being copied. */
  mesh(name: string, options: MeshOptions, fromStart: boolean): MeshHandle;
  warn(text: string): void;
}

/**
 * Keeps the hub's copy of the level in step with the scene, a slice of work at a time. Meshes are sent in world
 * space, so that still ones cost nothing in a frame. One that then moves is followed by how far it is from there.
 */
export class Level {
  /** How many walks of the scene have ended, with all that they found sent. */
  finishedWalks = 0;
  private readonly pieces = new Map<Mesh, (Piece | undefined)[]>();
  private readonly movers = new Set<Piece>();
  /** Instanced meshes whose instances move, and are few enough to follow one by one. */
  private readonly singly = new WeakSet<Mesh>();
  private readonly names = new Names();
  private readonly place = new Float64Array(16);
  private readonly moved = new Float64Array(16);
  private readonly pose = new Pose();
  private sentPieces = 0;
  private triangles = 0;
  private walks = 0;
  /** The sum of the ticks so far, which is the same in a replay. */
  private tickMs = 0;
  private job: Generator<undefined> | undefined;
  private sending = false;
  private stale = false;
  private target: SceneNode | undefined;
  private walkOfNewTarget = -1;

  constructor(
    private readonly engine: Engine,
    private readonly host: LevelHost,
  ) {}

  private get maxTriangles(): number {
    return Math.min(this.host.options.maxTriangles ?? DEFAULT_TRIANGLES, LIMITS.triangles);
  }

  /** What the viewer calls the mesh that a ray has hit. */
  nameOf({ node, triangle, instance }: RayHit): string {
    const mesh = this.engine.tree.meshAt(node, 0);
    const pieces = (mesh && this.pieces.get(mesh)) ?? [];
    const piece = pieces.find((each) => each && holds(each.extent, triangle, instance)) ?? pieces[0];
    return piece ? this.name(piece) : labelOf(this.engine, node);
  }

  /** The name of a mesh's first piece, if it has one yet. */
  knownName(mesh: Mesh): string | undefined {
    return this.pieces.get(mesh)?.[0]?.name;
  }

  /** The scene is walked again, though the game has not drawn. */
  refresh(): void {
    this.stale = true;
  }

  /** The game has drawn: places what moves, and notes that the scene may have changed. */
  record(): void {
    this.stale = true;
    for (const piece of this.movers) this.follow(piece);
  }

  work(tickSeconds: number, { watchMs, sendMs, watchSteps }: Allowance): void {
    this.tickMs += tickSeconds * 1000;
    const startMs = realNowMs();
    const job = this.job ?? (this.stale ? this.update() : undefined);
    // A job that throws is not taken up again.
    this.job = undefined;
    for (let steps = 1; job && !job.next().done; steps++) {
      const tookMs = realNowMs() - startMs;
      if (this.sending ? tookMs < sendMs : tookMs < watchMs && steps < watchSteps) continue;
      this.job = job;
      return;
    }
  }

  private *update(): Generator<undefined> {
    this.stale = false;
    this.sending = this.walks++ === 0;
    const waiting: Piece[] = [];
    const { engine, host } = this;
    if (this.target !== host.target()) this.walkOfNewTarget = this.finishedWalks;
    this.target = host.target();
    for (const found of survey(engine, host.options.classify, this.target)) {
      const first = found && this.pieces.get(found.mesh)?.[0];
      if (found) host.saw(found, first !== undefined && this.movers.has(first));
      if (found && this.maxTriangles > 0) yield* this.inspect(found, waiting);
      else yield;
    }
    yield* this.sweep();
    this.sending = true;
    yield* this.sendNearest(waiting);
    this.finishedWalks++;
  }

  private *inspect(found: Surveyed, waiting: Piece[]): Generator<undefined> {
    const { mesh } = found;
    const { meshes } = this.engine;
    const pieces = this.pieces.get(mesh) ?? [];
    this.pieces.set(mesh, pieces);
    let index = -1;
    for (const extent of partsOf(meshes, mesh, this.singly.has(mesh))) {
      if (++index % 8 === 7 || (extent && extent.instances > 1)) yield;
      if (!extent) continue;
      const place = placeOf(this.place, meshes, mesh, extent);
      const shape = shapeOf(meshes, mesh, extent);
      const piece = pieces[index] ?? { found, extent, place: place.slice(), shape, settledMs: 0, walk: 0 };
      pieces[index] = piece;
      if (piece.walk === this.walks) continue;
      piece.walk = this.walks;
      this.compare(piece, found, extent, shape);
      if (piece.sent && !piece.sent.outdated) continue;
      if (this.tickMs < piece.settledMs) this.stale = true;
      else if (hasVolume(place)) waiting.push(piece);
    }
  }

  /** Deals with what has changed since the last walk. The piece's present place is in `this.place`. */
  private compare(piece: Piece, found: Surveyed, extent: Extent, shape: number): void {
    const { blocksCamera, blocksSight } = piece.found;
    const regrouped = extent.instances !== piece.extent.instances;
    if (shape !== piece.shape && (extent.instances > 1 || regrouped)) {
      const [whole] = this.engine.meshes.extentsOf(found.mesh);
      const few = (whole?.instances ?? 0) <= MAX_MOVERS / 2;
      if (few) this.singly.add(found.mesh);
      piece.settledMs = few ? 0 : this.tickMs + SETTLE_MS;
      this.withdraw(piece);
    } else if (shape !== piece.shape || blocksCamera !== found.blocksCamera || blocksSight !== found.blocksSight) {
      // What has become the target, or ceased to be it, must not wait.
      const isRecast = shape === piece.shape && this.finishedWalks === this.walkOfNewTarget;
      piece.settledMs = isRecast ? 0 : this.tickMs + SETTLE_MS;
      if (piece.sent) piece.sent.outdated = true;
    }
    piece.found = found;
    piece.extent = extent;
    piece.shape = shape;
    if (this.movers.has(piece) || sameMatrix(this.place, piece.place)) return;
    piece.place.set(this.place);
    if (this.movers.size < MAX_MOVERS) {
      if (!piece.sent) return;
      this.movers.add(piece);
      this.follow(piece);
    } else {
      if (piece.sent) this.host.warn(`more than ${MAX_MOVERS} meshes move; the rest is left out while it moves`);
      piece.settledMs = this.tickMs + SETTLE_MS;
      this.withdraw(piece);
    }
  }

  private follow(piece: Piece): void {
    const { sent } = piece;
    if (!sent) return;
    const moved = multiply(
      this.moved,
      placeOf(piece.place, this.engine.meshes, piece.found.mesh, piece.extent),
      sent.fromSent,
    );
    if (!piece.local && isSheared(moved)) {
      piece.local = true;
      sent.outdated = true;
    }
    const { position, rotation, scale } = this.pose.set(moved);
    sent.handle.at(position, rotation, scale);
  }

  /** Withdraws what the last walk did not meet. */
  private *sweep(): Generator<undefined> {
    let passed = 0;
    for (const [mesh, pieces] of this.pieces) {
      let kept = false;
      for (let i = 0; i < pieces.length; i++) {
        if (++passed % 64 === 0) yield;
        const piece = pieces[i];
        if (piece?.walk === this.walks) kept = true;
        else if (piece) {
          this.withdraw(piece);
          pieces[i] = undefined;
        }
      }
      if (!kept) this.pieces.delete(mesh);
    }
  }

  private *sendNearest(waiting: Piece[]): Generator<undefined> {
    const eye = this.host.view.position;
    // Sorting a large scene at once would be a hitch. Rings that double in width are order enough.
    const rings: Piece[][] = [];
    for (const [i, piece] of waiting.entries()) {
      if (i % 256 === 255) yield;
      if (!this.fits(piece)) continue;
      const { place } = piece;
      const distance = Math.hypot(place[12] - eye.x, place[13] - eye.y, place[14] - eye.z);
      const ring = Math.min(63, Math.floor(Math.log2(1 + distance))) || 0;
      rings[ring] ??= [];
      rings[ring].push(piece);
    }
    for (const ring of rings) {
      for (const piece of ring ?? []) {
        if (this.fits(piece)) yield* this.send(piece);
        yield;
      }
    }
  }

  private fits({ extent, sent }: Piece): boolean {
    if (!sent && this.sentPieces >= MAX_PIECES) {
      this.host.warn('the level is over 4,000 meshes, so some are left out. Choose among them with `classify`');
    } else if (this.triangles - (sent?.triangles ?? 0) + trianglesOf(extent) > this.maxTriangles) {
      this.host.warn('the level is over `maxTriangles`, so some of it is left out');
    } else return true;
    return false;
  }

  private *send(piece: Piece): Generator<undefined> {
    const { found, extent, local } = piece;
    if (!hasVolume(placeOf(piece.place, this.engine.meshes, found.mesh, extent))) return;
    const fromWorld = inverse(piece.place);
    const options = yield* bake(this.engine, found, extent, local ? fromWorld : undefined, this.host.view);
    yield;
    const triangles = trianglesOf(extent);
    this.triangles += triangles - (piece.sent?.triangles ?? 0);
    if (!piece.sent) this.sentPieces++;
    const handle = this.host.mesh(this.name(piece), options, this.walks === 1);
    piece.sent = { handle, triangles, fromSent: local ? IDENTITY : fromWorld, outdated: local !== piece.local };
    if (this.movers.has(piece)) this.follow(piece);
  }

  private name(piece: Piece): string {
    piece.name ??= this.names.take(labelOf(this.engine, piece.found.node, piece.found.mesh));
    return piece.name;
  }

  private withdraw(piece: Piece): void {
    if (piece.name !== undefined) this.names.giveBack(piece.name);
    piece.name = undefined;
    if (!piece.sent) return;
    piece.sent.handle.remove();
    this.triangles -= piece.sent.triangles;
    this.sentPieces--;
    this.movers.delete(piece);
    piece.sent = undefined;
    piece.local = false;
  }
}
