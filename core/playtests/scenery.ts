import type { TransformSample } from '../../protocol/frame';
import { sum } from '../math/statistics';
import type { Part } from '../model/level-part';
import { isSamePlace, type Placement } from '../model/meshes';
import { outlineOf } from './outline';
import { type Line, type MapView, weightOf } from './plan';

/** One version of one mesh. */
interface Piece {
  parts: Part[];
  arrivedAt: number;
  placement?: Placement;
  /** It has moved since it was put in place, so it is no part of a plan. */
  moves: boolean;
  outline?: Outline;
}

interface Outline {
  view: MapView;
  lines: Line[];
  weight: number;
}

/** Seconds that a game may take to bring a level in and put its meshes in place. */
const LOADING = 3;
/** A level has been left once this many times as much of it has gone as is still there. */
const GONE_TO_KEPT = 2;

function outlinesOf(pieces: Iterable<Piece>, view: MapView): Outline[] {
  return [...pieces].flatMap((piece) => {
    if (piece.moves) return [];
    if (piece.outline?.view !== view) {
      const lines = outlineOf(piece.parts, view);
      piece.outline = { view, lines, weight: weightOf(lines) };
    }
    return piece.outline.weight > 0 ? piece.outline : [];
  });
}

const weigh = (outlines: Outline[]): number => sum(outlines.map(({ weight }) => weight));

/** The still meshes of the level that a run is in, and when it leaves that for another. */
export class Scenery {
  private readonly present = new Map<string, Piece>();
  /** What this level had, and has no longer. */
  private gone: Outline[] = [];
  /** What it has lost since the last frame. */
  private lost: Piece[] = [];
  private hasBegun = false;
  private time = 0;

  /** `parts` is the same list for as long as the mesh is the same version. With none, it has been removed. */
  set(name: string, parts: Part[] | undefined): void {
    const before = this.present.get(name);
    if (before?.parts === parts) return;
    // A loading screen, the last of the level before and a bullet are all gone too soon to be part of this one.
    if (before && this.time - before.arrivedAt >= LOADING) this.lost.push(before);
    if (parts) this.present.set(name, { parts, arrivedAt: this.time, moves: false });
    else this.present.delete(name);
  }

  /** Takes a frame. If that is the first of another level, it gives the lines of the one that was left. */
  advance(time: number, transforms: TransformSample[], view: MapView): Line[] | undefined {
    if (!this.hasBegun) this.begin(time);
    this.time = time;
    for (const transform of transforms) this.place(transform);
    if (this.lost.length === 0) return undefined;
    const lost = outlinesOf(this.lost.splice(0), view);
    if (lost.length === 0) return undefined;
    this.gone = this.gone.concat(lost);
    const settled = [...this.present.values()].filter(({ arrivedAt }) => time - arrivedAt >= LOADING);
    const kept = outlinesOf(settled, view);
    if (weigh(this.gone) <= GONE_TO_KEPT * weigh(kept)) return undefined;
    const lines = [...kept, ...this.gone].flatMap((outline) => outline.lines);
    this.begin(time);
    return lines;
  }

  lines(view: MapView): Line[] {
    const pieces = [...this.present.values(), ...this.lost];
    return [...outlinesOf(pieces, view), ...this.gone].flatMap(({ lines }) => lines);
  }

  private begin(time: number): void {
    [this.hasBegun, this.gone] = [true, []];
    for (const piece of this.present.values()) piece.arrivedAt = time;
  }

  private place(transform: TransformSample): void {
    const piece = this.present.get(transform.name);
    if (!piece || piece.moves) return;
    const placement = { ...transform, time: this.time };
    if (isSamePlace(piece.placement, placement)) return;
    piece.moves = this.time - piece.arrivedAt >= LOADING;
    [piece.placement, piece.outline] = [placement, undefined];
  }
}
