/** From -1 to 1, and always the same for the same whole numbers, so noise needs no state. */
export function hashed(seed: number, index: number): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ index;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return bits / 2 ** 31;
}

/** Wanders smoothly between -1 and 1, about once for each unit of `x`. */
export function noise(seed: number, x: number): number {
  const index = Math.floor(x);
  const t = x - index;
  return hashed(seed, index) + (hashed(seed, index + 1) - hashed(seed, index)) * t * t * (3 - 2 * t);
}
