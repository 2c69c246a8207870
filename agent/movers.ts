import { LIMITS } from '../protocol/limits';
import { RecordKind } from '../protocol/records';
import type { Quaternion, Vector3 } from './api';
import { keepRotation, keepVector } from './batch-writer';
import { MASK_AT, PLACEMENT_NUMBERS, ROTATION, SCALE, writePlacement } from './placements';
import type { Recorder } from './recorder';

interface Mover {
  name: string;
  numbers: Float64Array;
  /** What the run last said. */
  written: Float64Array;
  isTouched: boolean;
}

/** The meshes that have been given a place. One costs a frame something only when it has moved. */
export class Movers {
  private readonly byName = new Map<string, Mover>();
  private readonly touched: Mover[] = [];

  constructor(private readonly recorder: Recorder) {
    recorder.finishers.push(() => this.write());
    recorder.holders.push(() => {
      const held = new Map([...this.byName.values()].map((mover) => [mover, mover.numbers.slice()]));
      return () => {
        for (const mover of this.byName.values()) mover.numbers.fill(0).set(held.get(mover) ?? []);
      };
    });
  }

  place(name: string, position: Vector3, rotation?: Quaternion, scale?: Vector3): void {
    const mover = this.byName.get(name) ?? this.add(name);
    const { numbers } = mover;
    keepVector(numbers, 0, position);
    if (rotation) keepRotation(numbers, 3, rotation);
    if (scale) keepVector(numbers, 7, scale);
    numbers[MASK_AT] = 0b11 | (rotation ? ROTATION : 0) | (scale ? SCALE : 0);
    if (!mover.isTouched) this.touched.push(mover);
    mover.isTouched = true;
  }

  remove(name: string): void {
    const mover = this.byName.get(name);
    if (mover?.isTouched) this.touched.splice(this.touched.lastIndexOf(mover), 1);
    this.byName.delete(name);
    this.recorder.placed.delete(name);
  }

  private add(name: string): Mover {
    if (this.byName.size >= LIMITS.rowsPerFrame) throw new Error('more than the limit of 10,000 meshes have a place');
    const [numbers, written] = [0, 0].map(() => new Float64Array(PLACEMENT_NUMBERS));
    const mover = { name, numbers, written, isTouched: false };
    this.byName.set(name, mover);
    return mover;
  }

  private write(): void {
    const { recorder, touched } = this;
    // A replay may be read from any of its frames.
    if (recorder.isAside) for (const mover of this.byName.values()) this.writeRow(mover);
    else {
      let done = 0;
      for (; done < touched.length; done++) {
        const mover = touched[done];
        if (hasMoved(mover)) {
          // The rest wait for a frame that has room.
          if (!this.writeRow(mover)) break;
          mover.written.set(mover.numbers);
          recorder.placed.set(mover.name, mover.written);
        }
        mover.isTouched = false;
      }
      if (done > 0) touched.copyWithin(0, done).length -= done;
    }
  }

  private writeRow({ name, numbers }: Mover): boolean {
    const { recorder } = this;
    if (!numbers[MASK_AT]) return true;
    if (!recorder.beginRow(RecordKind.transform, recorder.writer.keep(name))) return false;
    writePlacement(recorder.writer, numbers);
    return true;
  }
}

function hasMoved({ numbers, written }: Mover): boolean {
  for (let i = 0; i < PLACEMENT_NUMBERS; i++) if (!Object.is(numbers[i], written[i])) return true;
  return false;
}
