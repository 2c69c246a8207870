import type { Vector3 } from '../api';
import type { Engine, SceneNode } from './engine';
import { Figure, wholeOf } from './figure';
import { addStep, clamp, copy, distance, newPoint, ORIGIN, type Point } from './matrix';
import type { Surveyed } from './survey';
import type { View } from './view';

/** Of each walk of the scene, so many meshes near the line of sight are looked at more closely. */
const MAX_SUSPECTS = 12;
/** A metre further along the line of sight counts as much against a mesh as this far off it. */
const COST_OF_DEPTH = 0.15;
/** What moves or has a skeleton is taken to be this much nearer. */
const COST_OF_LIVELY = 0.3;
/** The cosine of 35°. A camera keeps what it follows about this near the middle of its view. */
const IN_VIEW = 0.82;
/** Nearer than this, in metres, is the player's own hand or weapon. */
const ARMS_LENGTH = 1;
/** Between two looks, a move of less than this share of the range says nothing. */
const LEAST_MOVE = 0.02;
/** Each look adds or takes a point or two of evidence. With this much it is the guess, and with the most, it is sure. */
const ENOUGH = 4;
const MOST = 12;

interface Suspect {
  figure: Figure;
  isLively: boolean;
  evidence: number;
  /** It has moved with the camera for long enough that losing sight of it is the camera's fault. */
  isSure: boolean;
  offAxis: number;
  last?: { centre: Point; eye: Point; offAxis: number };
}

/**
 * Guesses what the camera follows: what stands at its look-at point, or what keeps its place in the view while the camera
 * moves. In first person nothing does.
 */
export class TargetGuess {
  private present: Suspect | undefined;
  private readonly suspects = new Map<SceneNode, Suspect>();
  private readonly wholes = new WeakMap<SceneNode, SceneNode>();
  /** Of the walk under way, cheapest first. */
  private nominees: { node: SceneNode; isLively: boolean; cost: number; range: number }[] = [];
  private nominated: TargetGuess['nominees'] = [];
  private readonly point = newPoint();

  constructor(
    private readonly engine: Engine,
    private readonly unitsPerMeter: number,
  ) {}

  get figure(): Figure | undefined {
    return this.present?.figure;
  }

  get figures(): Figure[] {
    return [...this.suspects.values()].map(({ figure }) => figure);
  }

  saw({ node, mesh, isBody }: Surveyed, hasMoved: boolean, view: View, lookAt: Vector3 | undefined): void {
    const { point, nominees } = this;
    const matrix = this.engine.meshes.matrixOf(mesh);
    point.x = matrix[12];
    point.y = matrix[13];
    point.z = matrix[14];
    const [range, depth] = [distance(point, view.position), view.depthOf(point)];
    const miss = lookAt
      ? distance(point, lookAt)
      : Math.sqrt(Math.abs(range ** 2 - depth ** 2)) + COST_OF_DEPTH * range;
    const isLively = isBody || hasMoved;
    const cost = isLively ? COST_OF_LIVELY * miss : miss;
    if (!(depth > 0) || cost >= (nominees[MAX_SUSPECTS - 1]?.cost ?? Infinity)) return;
    nominees.push({ node, isLively, cost, range });
    nominees.sort((a, b) => a.cost - b.cost).splice(MAX_SUSPECTS);
  }

  endWalk(): void {
    this.nominated = this.nominees;
    this.nominees = [];
  }

  /** Weighs the evidence since the last look, a suspect at a time. */
  *look(views: { main: View }, aim: { lookAt: Vector3 | undefined }): Generator<undefined> {
    const { suspects } = this;
    const named = new Set<SceneNode>();
    for (const { node, isLively, range } of this.nominated) {
      const whole = this.wholes.get(node) ?? wholeOf(this.engine, node, range);
      this.wholes.set(node, whole);
      named.add(whole);
      const suspect = suspects.get(whole) ?? this.suspect(whole);
      suspect.isLively ||= isLively;
      yield;
    }
    for (const [node, suspect] of suspects) {
      const isKept = named.has(node) || suspect.evidence > 0 || suspect === this.present;
      if (isKept && this.engine.tree.isInScene(node)) this.weigh(suspect, views.main, aim.lookAt);
      else suspects.delete(node);
    }
    this.choose();
  }

  private suspect(node: SceneNode): Suspect {
    const figure = new Figure(this.engine, node);
    figure.measure();
    figure.nameByLooks();
    const suspect = { figure, isLively: false, evidence: 0, isSure: false, offAxis: 0 };
    this.suspects.set(node, suspect);
    return suspect;
  }

  private weigh(suspect: Suspect, view: View, lookAt: Vector3 | undefined): void {
    const { centre, size } = suspect.figure;
    const { last } = suspect;
    const [range, depth] = [distance(centre, view.position), view.depthOf(centre)];
    const offAxis = Math.sqrt(Math.abs(range ** 2 - depth ** 2));
    suspect.offAxis = offAxis / range;
    suspect.last = { centre: copy(newPoint(), centre), eye: copy(newPoint(), view.position), offAxis };
    // A camera that a wall has pushed up close tells nothing either way.
    if (range < Math.max(size, ARMS_LENGTH * this.unitsPerMeter) || !(size > 0)) return;
    const [ownMove, eyeMove] = last ? [distance(centre, last.centre), distance(view.position, last.eye)] : [0, 0];
    const hasMoved = ownMove > LEAST_MOVE * range;
    suspect.isLively ||= hasMoved;
    const isInView = depth > IN_VIEW * range;
    let evidence = lookAt || !isInView || eyeMove > LEAST_MOVE * range ? -1 : 0;
    // A camera looks at a character's head or past its shoulder, but at the very middle of a thing on show.
    if (lookAt && distance(lookAt, centre) < size * (suspect.isLively ? 1 : 0.25)) evidence = 2;
    else if (last && isInView && hasMoved) {
      const slip = addStep(addStep(copy(this.point, ORIGIN), last.centre, centre), view.position, last.eye);
      const keepsPlace = Math.abs(offAxis - last.offAxis) + Math.abs(range - distance(last.centre, last.eye));
      if (Math.min(distance(slip, ORIGIN), keepsPlace) < ownMove / 2) evidence = 1;
    } else if (suspect.evidence > 0 && suspect.isLively && isInView) evidence = 0;
    suspect.evidence = clamp(suspect.evidence + evidence, 0, MOST);
    suspect.isSure ||= suspect.evidence === MOST && hasMoved;
  }

  private choose(): void {
    const merit = ({ evidence, isLively, offAxis }: Suspect): number => evidence + Number(isLively) - offAxis;
    const [best] = [...this.suspects.values()]
      .filter(({ evidence }) => evidence >= ENOUGH)
      .sort((a, b) => merit(b) - merit(a));
    const { present } = this;
    const isThere = present && this.suspects.has(present.figure.node);
    const holds = isThere && (present.evidence > 0 || present.isSure);
    const isOutdone =
      best && present && (merit(best) > merit(present) + ENOUGH || (best.isLively && !present.isLively));
    if (!holds || isOutdone) this.present = best;
  }
}
