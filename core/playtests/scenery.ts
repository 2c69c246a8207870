import type { TransformSample } from '../../protocol/frame';
import { sum } from '../math/statistics';
import type { Part } from '../model/level-part';
import { isSamePlace, type Placement } from '../model/meshes';
import { outlineOf } from './outline';
import { type Line, longest, type MapView, weightOf } from './plan';

/** One version of one mesh. */
interface Piece {
  parts: Part[];
  arrivedAt: number;
  placement?: Placement;
  /** It has moved since it was put in place, so it is no part of a plan. */
  moves: boolean;
  outline?: { view: MapView; lines: Line[] };
}

/** Seconds that a game may take to bring a level in and put its meshes in place. */
const LOADING = 3;
/** A level has been left once this many times as much of it has gone as is still there. */
const GONE_TO_KEPT = 2;

function linesOf(piece: Piece, view: MapView): Line[] {
  if (piece.moves) return [];
  if (piece.outline?.view !== view) piece.outline = { view, lines: outlineOf(piece.parts, view) };
  return piece.outline.lines;
}

/** The still meshes of the level that a run is in, and when it leaves that for another. */
export class Scenery {
  private readonly present = new Map<string, Piece>();
  /** What this level had, and has no longer. */
  private gone: Piece[] = [];
  private hasLost = false;
  /** The time of the first frame in this level. */
  private since: number | undefined;
  private time = 0;

  /** `parts` is the same list for as long as the mesh is the same version. With none, it has been removed. */
  set(name: string, parts: Part[] | undefined): void {
    const before = this.present.get(name);
    if (before?.parts === parts) return;
    // A loading screen, the last of the level before and a bullet are all gone too soon to be part of this one.
    if (before && !before.moves && this.time - before.arrivedAt >= LOADING) {
      this.gone.push(before);
      this.hasLost = true;
    }
    if (parts) this.present.set(name, { parts, arrivedAt: this.time, moves: false });
    else this.present.delete(name);
  }

  /** Takes a frame. If that is the first of another level, it gives the lines of the one that was left. */
  advance(time: number, transforms: TransformSample[], view: MapView): Line[] | undefined {
    if (this.since === undefined) this.begin(time);
    this.time = time;
    for (const transform of transforms) this.place({ ...transform, time });
    if (!this.hasLost) return undefined;
    this.hasLost = false;
    const kept = [...this.present.values()].filter(({ arrivedAt }) => time - arrivedAt >= LOADING);
    const weigh = (pieces: Piece[]): number => sum(pieces.map((piece) => weightOf(linesOf(piece, view))));
    if (weigh(this.gone) <= GONE_TO_KEPT * weigh(kept)) return undefined;
    const lines = this.linesWith(kept, view);
    this.begin(time);
    return lines;
  }

  lines(view: MapView): Line[] {
    return this.linesWith([...this.present.values()], view);
  }

  private linesWith(pieces: Piece[], view: MapView): Line[] {
    return longest([...pieces, ...this.gone].flatMap((piece) => linesOf(piece, view)));
  }

  private begin(time: number): void {
    [this.since, this.gone] = [time, []];
    for (const piece of this.present.values()) piece.arrivedAt = time;
  }

  private place(placement: Placement): void {
    const piece = this.present.get(placement.name);
    if (!piece || piece.moves || isSamePlace(piece.placement, placement)) return;
    piece.moves = placement.time - piece.arrivedAt >= LOADING;
    [piece.placement, piece.outline] = [placement, undefined];
  }
}
