import type { TargetStatus } from '../../protocol/messages';
import type { TargetHandle } from '../api';
import type { Aim, Engine, Mesh, Options, SceneNode } from './engine';
import { Figure, wholeOf } from './figure';
import { distance } from './matrix';
import type { Surveyed } from './survey';
import { TargetGuess } from './target-guess';
import type { Views } from './views';

/** Seconds between two looks at what the camera follows. */
const LOOK_SECONDS = 0.2;

export interface TargetHost {
  readonly options: Options;
  readonly views: Views;
  readonly aim: Aim;
  readonly level: { finishedWalks: number; refresh(): void; knownName(mesh: Mesh): string | undefined };
  handleOf(name: string, radius: number | undefined): TargetHandle;
}

/** What the camera is about: what a person picked, or else what the game names or its camera follows, or else a guess. */
export class Target {
  figure: Figure | undefined;
  private by: TargetStatus['by'] = 'guess';
  /** A name, or `null` for no target. */
  private picked: string | null | undefined;
  /** What goes by the name that is sought: that of the pick, or of a target that has left the scene. */
  private namesake: SceneNode | undefined;
  private sought: string | undefined;
  private readonly wasInScene = new WeakSet<SceneNode>();
  private readonly guess: TargetGuess;
  private handle: TargetHandle | undefined;
  /** A guess is reported once the level has it as something that blocks nothing. */
  private reportsFromWalk = 0;
  private walk = 0;
  private secondsToLook = 0;
  private looking: Generator<undefined> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly host: TargetHost,
    unitsPerMeter: number,
  ) {
    this.guess = new TargetGuess(engine, unitsPerMeter);
  }

  /** It has changed, and the run does not have it yet. */
  get isNews(): boolean {
    return this.figure !== undefined && !this.handle && this.isReady;
  }

  get status(): TargetStatus {
    const choices = [...new Set(this.guess.figures.map(({ name }) => name))].sort();
    return { name: this.figure?.name, by: this.by, picked: this.picked ?? undefined, choices };
  }

  private get isReady(): boolean {
    return this.host.level.finishedWalks >= this.reportsFromWalk;
  }

  /** With `undefined`, it goes back to what the game says, or to guessing. */
  pick(name: string | null | undefined): void {
    this.picked = name;
    this.namesake = this.guess.figures.find((figure) => figure.name === name)?.node;
    this.host.level.refresh();
    this.update();
  }

  saw(found: Surveyed, hasMoved: boolean): void {
    const { views, aim, level } = this.host;
    if (level.finishedWalks !== this.walk) this.endWalk();
    if (found.isDrawn) this.guess.saw(found, hasMoved, views.main, aim.lookAt);
    if (this.sought === undefined) return;
    const { tree, meshes } = this.engine;
    for (let node: SceneNode | undefined = found.node; node; node = tree.parentOf(node))
      if (tree.nameOf(node) === this.sought) this.namesake = node;
    if (!this.namesake && level.knownName(found.mesh) === this.sought) {
      const { 12: x, 13: y, 14: z } = meshes.matrixOf(found.mesh);
      this.namesake = wholeOf(this.engine, found.node, distance({ x, y, z }, views.main.position));
    }
    if (this.namesake) this.sought = undefined;
  }

  /** Does a little of its work, between frames. */
  think(seconds: number, hasTime: () => boolean): void {
    const { views, aim, level } = this.host;
    if (level.finishedWalks !== this.walk) this.endWalk();
    this.secondsToLook -= seconds;
    if (!this.looking && this.secondsToLook > 0) return;
    const looking = this.looking ?? this.guess.look(views, aim);
    // One that throws is not taken up again.
    this.looking = undefined;
    this.secondsToLook = LOOK_SECONDS;
    while (!looking.next().done) {
      if (hasTime()) continue;
      this.looking = looking;
      return;
    }
    if (this.sought !== undefined) this.namesake = this.guess.figures.find(({ name }) => name === this.sought)?.node;
    this.update();
    if (this.figure?.size === 0) {
      this.figure.measure();
      if (this.figure.size > 0) this.handle = undefined;
    }
  }

  record(): void {
    this.update();
    const { figure } = this;
    if (!figure || !this.isReady) return;
    this.handle ??= this.host.handleOf(figure.name, figure.radius);
    this.handle.at(figure.centre);
  }

  private endWalk(): void {
    this.walk = this.host.level.finishedWalks;
    this.guess.endWalk();
  }

  /** An object that was never in the scene is only a point to look at. One that has left it is gone. */
  private isThere(node: SceneNode | null | undefined): node is SceneNode {
    if (!node) return false;
    if (!this.engine.tree.isInScene(node)) return !this.wasInScene.has(node);
    this.wasInScene.add(node);
    return true;
  }

  private update(): void {
    const { picked, figure } = this;
    const { target } = this.host.options;
    const given: SceneNode | null | undefined = typeof target === 'function' ? target() : target;
    const named = given ?? this.host.aim.followed;
    if (!this.isThere(this.namesake)) this.namesake = undefined;
    this.by = picked !== undefined ? 'person' : target || named ? 'game' : 'guess';
    let node: SceneNode | undefined;
    let name: string | undefined;
    if (this.by === 'person') name = picked ?? undefined;
    else if (this.isThere(named)) node = named;
    // React mounts a new object in the place of one that it has removed.
    else if (given) name = this.engine.tree.nameOf(given) || undefined;
    if (name !== undefined) node = this.namesake;
    this.sought = node ? undefined : name;
    const guessed = this.by === 'guess' || (!node && given && this.by === 'game') ? this.guess.figure : undefined;
    if (guessed && this.isThere(guessed.node)) [node, this.by] = [guessed.node, 'guess'];
    if (node !== figure?.node) this.change(node, name);
  }

  private change(node: SceneNode | undefined, name: string | undefined): void {
    const { level } = this.host;
    const figure = node && new Figure(this.engine, node);
    figure?.measure();
    if (this.by !== 'game') figure?.nameByLooks();
    if (figure && name !== undefined) figure.name = name;
    this.figure = figure;
    this.handle = undefined;
    this.reportsFromWalk = this.by === 'guess' ? level.finishedWalks + 1 : 0;
    level.refresh();
  }
}
