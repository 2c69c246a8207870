import { type ByteReader, type ByteWriter, malformed } from './bytes';

/**
 * Lossless coding of one column. Each number is predicted by a polynomial through the ones before it, and only the
 * difference between the bits of the two is stored: its length in `sizes`, and that many bytes in `data`.
 * The prediction uses nothing but IEEE 754 addition and subtraction, so every machine arrives at the same bits.
 */

const MAX_ORDER = 8;
/** A column's mode is its order plus these. */
const WIDE = 16;
const CONSTANT = 32;

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);
const single = new Float32Array(1);
const singleWord = new Int32Array(single.buffer);
/** The last number, then its first, second and further differences. */
const differences = new Float64Array(MAX_ORDER);
let trial = new Float64Array(0);
let trialWords = new Int32Array(0);

/** Takes in the number at `index`, and predicts the next. */
function advance(value: number, index: number, order: number): number {
  const terms = Math.min(order, index + 1);
  let difference = value;
  let prediction = 0;
  for (let level = 0; level < terms; level++) {
    const before = differences[level];
    differences[level] = difference;
    prediction += difference;
    difference -= before;
  }
  // The bits of a computed NaN differ between machines.
  return Number.isFinite(prediction) ? prediction : 0;
}

/** The order at which the differences are smallest, judged by their exponents. */
function bestOrder(values: Float64Array, count: number, wide: boolean): number {
  if (trial.length < count) {
    trial = new Float64Array(count * 2);
    trialWords = new Int32Array(trial.buffer);
  }
  const numbers = trial;
  const words = trialWords;
  let largest = 0;
  for (let i = 0; i < count; i++) {
    numbers[i] = values[i];
    largest = Math.max(largest, (words[2 * i + 1] >>> 20) & 0x7ff);
  }
  const lastBit = largest - (wide ? 53 : 24);
  let best = 1;
  let bestBits = Number.POSITIVE_INFINITY;
  for (let order = 1; order <= MAX_ORDER && order < count; order++) {
    let bits = 0;
    for (let i = count - 1; i > 0; i--) {
      if (i >= order) numbers[i] -= numbers[i - 1];
      bits += Math.max(0, ((words[2 * i + 1] >>> 20) & 0x7ff) - lastBit);
    }
    if (bits >= bestBits) break;
    best = order;
    bestBits = bits;
  }
  return best;
}

export function encodeColumn(values: Float64Array, count: number, sizes: ByteWriter, data: ByteWriter): void {
  let wide = false;
  let constant = true;
  for (let i = 0; i < count; i++) {
    const value = values[i];
    if (Math.fround(value) !== value && !Number.isNaN(value)) wide = true;
    if (constant && !Object.is(value, values[0])) constant = false;
    if (wide && !constant) break;
  }
  const stored = constant ? 1 : count;
  const order = constant ? 0 : bestOrder(values, count, wide);
  sizes.reserve(stored + 1);
  data.reserve(stored * 8);
  sizes.bytes[sizes.length++] = order | (wide ? WIDE : 0) | (constant ? CONSTANT : 0);
  let prediction = 0;
  for (let i = 0; i < stored; i++) {
    let low: number;
    let high: number;
    if (wide) {
      double[0] = prediction;
      const predictedLow = doubleWords[0] >>> 0;
      const predictedHigh = doubleWords[1];
      double[0] = values[i];
      low = (doubleWords[0] >>> 0) - predictedLow;
      high = (doubleWords[1] - predictedHigh - (low < 0 ? 1 : 0)) | 0;
      // Zigzag: the sign goes to the lowest bit, so that a small difference of either sign is a small number.
      const sign = high >> 31;
      high = ((high << 1) | (low >>> 31)) ^ sign;
      low = (low << 1) ^ sign;
    } else {
      single[0] = prediction;
      const predicted = singleWord[0];
      single[0] = values[i];
      low = (singleWord[0] - predicted) | 0;
      low = (low << 1) ^ (low >> 31);
      high = 0;
    }
    const start = data.length;
    while (low !== 0 || high !== 0) {
      data.bytes[data.length++] = low;
      low = (low >>> 8) | (high << 24);
      high >>>= 8;
    }
    sizes.bytes[sizes.length++] = data.length - start;
    prediction = advance(values[i], i, order);
  }
}

/** For each number of bytes, the bits that they fill of the low word and of the high one. */
const LOW_BITS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);
const HIGH_BITS = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1);

/** Decodes a table's columns in turn. Rays mostly start at one point, so a column may be a copy of its last track's. */
export function columnDecoder(
  numbers: Float64Array,
  sizes: ByteReader,
  data: ByteReader,
): (places: number[], column: number) => void {
  const decoded: { places: number[]; sizesAt: number; sizesEnd: number; dataAt: number; dataEnd: number }[] = [];
  return (places, column) => {
    const last = decoded[column];
    if (
      last?.places.length === places.length &&
      sizes.repeats(last.sizesAt, last.sizesEnd) &&
      data.repeats(last.dataAt, last.dataEnd)
    ) {
      for (let i = 0; i < places.length; i++) numbers[places[i] + column] = numbers[last.places[i] + column];
      sizes.at += last.sizesEnd - last.sizesAt;
      data.at += last.dataEnd - last.dataAt;
      return;
    }
    const [sizesAt, dataAt] = [sizes.at, data.at];
    decodeColumn(numbers, places, column, sizes, data);
    decoded[column] = { places, sizesAt, sizesEnd: sizes.at, dataAt, dataEnd: data.at };
  };
}

/** Puts the numbers into `numbers`, each `column` after one of `places`. */
export function decodeColumn(
  numbers: Float64Array,
  places: number[],
  column: number,
  sizes: ByteReader,
  data: ByteReader,
): void {
  const mode = sizes.varint();
  const order = mode & 15;
  const stored = mode & CONSTANT ? 1 : places.length;
  if (order > MAX_ORDER || stored > sizes.remaining) throw malformed();
  const sizeBytes = sizes.bytes;
  const firstSize = sizes.at;
  let { at } = data;
  let prediction = 0;
  let value = 0;
  // This is `advance`, written out: with the differences in registers, decoding takes a sixth less time.
  let d0 = 0;
  let d1 = 0;
  let d2 = 0;
  let d3 = 0;
  let d4 = 0;
  let d5 = 0;
  let d6 = 0;
  for (let i = 0; i < stored; i++) {
    const size = sizeBytes[firstSize + i];
    if (size > 8) throw malformed();
    // Whole words are read and then masked, since a loop over so few bytes is mostly mispredicted branches.
    const low = data.wordAt(at) & LOW_BITS[size];
    const sign = -(low & 1);
    if (mode & WIDE) {
      const high = data.wordAt(at + 4) & HIGH_BITS[size];
      double[0] = prediction;
      const predicted = doubleWords[0];
      const residual = ((low >>> 1) | (high << 31)) ^ sign;
      const sum = (predicted + residual) | 0;
      const carry = ((predicted & residual) | ((predicted | residual) & ~sum)) >>> 31;
      doubleWords[0] = sum;
      doubleWords[1] += ((high >>> 1) ^ sign) + carry;
      value = double[0];
    } else {
      single[0] = prediction;
      singleWord[0] += (low >>> 1) ^ sign;
      value = single[0];
    }
    numbers[places[i] + column] = value;
    at += size;
    const terms = order <= i ? order : i + 1;
    const e1 = value - d0;
    const e2 = e1 - d1;
    const e3 = e2 - d2;
    const e4 = e3 - d3;
    const e5 = e4 - d4;
    const e6 = e5 - d5;
    prediction = terms > 0 ? 0 + value : 0;
    if (terms > 1) prediction += e1;
    if (terms > 2) prediction += e2;
    if (terms > 3) prediction += e3;
    if (terms > 4) prediction += e4;
    if (terms > 5) prediction += e5;
    if (terms > 6) prediction += e6;
    if (terms > 7) prediction += e6 - d6;
    if (!Number.isFinite(prediction)) prediction = 0;
    d0 = value;
    d1 = e1;
    d2 = e2;
    d3 = e3;
    d4 = e4;
    d5 = e5;
    d6 = e6;
  }
  if (at > data.bytes.length) throw malformed();
  sizes.at += stored;
  data.at = at;
  for (let i = stored; i < places.length; i++) numbers[places[i] + column] = value;
}
