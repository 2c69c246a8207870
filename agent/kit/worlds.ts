/** Frames in a row without the game's scene, after which the one that is drawn instead becomes it. */
const SWAP_FRAMES = 3;
/** A guess is weighed against the other scenes that are drawn once in this many frames. */
const WEIGH_FRAMES = 30;

/** Tells the game's own scene from a backdrop, a menu or an overlay, and follows it to the next level. */
export class Worlds<World> {
  private rival: World | undefined;
  private wasDrawn = false;
  private framesElsewhere = 0;
  private framesWithRival = 0;

  /** With `isGuess`, a scene of more weight that is drawn beside the present one takes its place. */
  constructor(
    public present: World | undefined,
    private readonly weightOf: (world: World) => number,
    public isGuess: boolean,
  ) {}

  /** A scene is being drawn. It says whether that is the game's own. */
  drew(world: World): boolean {
    this.present ??= world;
    const { rival } = this;
    if (world === this.present) this.wasDrawn = true;
    else if (!rival || (world !== rival && this.weightOf(world) > this.weightOf(rival))) this.rival = world;
    return world === this.present;
  }

  endFrame(): void {
    const { rival, present } = this;
    this.framesElsewhere = rival && !this.wasDrawn ? this.framesElsewhere + 1 : 0;
    const isWeighed = rival && present && this.isGuess && this.framesWithRival++ % WEIGH_FRAMES === 0;
    if (this.framesElsewhere >= SWAP_FRAMES || (isWeighed && this.weightOf(rival) > this.weightOf(present)))
      this.present = rival;
    this.rival = undefined;
    this.wasDrawn = false;
  }
}
