/** Metres. Outside these sizes, what a camera follows is more likely measured in another unit than that large or small. */
const SMALLEST_FIGURE = 0.1;
const LARGEST_FIGURE = 60;
/** Metres a second, kept up for some seconds. Not much that a player steers is faster. */
const FASTEST_CAMERA = 150;
const FAST_SECONDS = 2;
/** From corner to corner, a person is about this many metres. A walk is about this many a second. */
const USUAL_FIGURE = 2;
const USUAL_SPEED = 4;

/** The rules' thresholds are in metres, so a game that counts in centimetres would seem to be all faults. */
export class ScaleCheck {
  private fastSeconds = 0;
  private isGiven = false;

  constructor(private readonly warn: (text: string) => void) {}

  /** `size` is that of the target, or 0, and `speed` that of the camera. Both are in the game's units. */
  check(size: number, speed: number, seconds: number): void {
    this.fastSeconds = speed > FASTEST_CAMERA ? this.fastSeconds + seconds : 0;
    if (size > LARGEST_FIGURE || (size > 0 && size < SMALLEST_FIGURE))
      this.give('the target is', size, 'units across', size / USUAL_FIGURE);
    else if (this.fastSeconds > FAST_SECONDS && size === 0)
      this.give('the camera moves', speed, 'units a second', speed / USUAL_SPEED);
  }

  private give(subject: string, amount: number, unit: string, unitsPerMeter: number): void {
    if (this.isGiven) return;
    this.isGiven = true;
    const likely = 10 ** Math.round(Math.log10(unitsPerMeter));
    this.warn(
      `${subject} ${Number(amount.toPrecision(2))} ${unit}, so a unit may not be a metre, as the checks assume. Say how many make one with data-units-per-meter="${likely}" on the script tag, or space: { unitsPerMeter: ${likely} } in attach`,
    );
  }
}
