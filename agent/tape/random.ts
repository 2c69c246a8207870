/** The whole number nearest to 2³² over the golden ratio. Steps of it visit every state before one repeats. */
const GOLDEN = 0x9e3779b9;

/** Every bit of the result depends on every bit given. The constants are those of MurmurHash3's last step. */
function mix(state: number): number {
  const first = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/**
 * `Math.random` for a taped game. Each turn starts afresh from its own place, so changed code that draws one number more
 * does not shift those of all later turns. Its two halves make 64 bits of state, so that ids made from it do not repeat.
 */
export class TurnRandom {
  private turnKey = 0;
  private count = 0;

  constructor(private readonly seed: number) {}

  /** `place` may have a fraction, for a turn that is not on the tape. */
  begin(place: number): void {
    this.turnKey = mix(mix(this.seed ^ Math.floor(place)) + Math.floor((place % 1) * 2 ** 32));
    this.count = 0;
  }

  next(): number {
    return ((this.draw() >>> 5) * 2 ** 26 + (this.draw() >>> 6)) / 2 ** 53;
  }

  private draw(): number {
    this.count = (this.count + GOLDEN) | 0;
    return mix(mix(this.count ^ this.seed) ^ this.turnKey);
  }
}
