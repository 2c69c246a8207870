import type { Frame, WriteSample } from '../../../protocol/frame';
import type { Cause, Evidence } from '../finding';

/** A rule may report a fault this many frames after it began. */
const FRAMES_KEPT = 1024;
const OF_TURNING: Evidence[] = ['turnRate', 'roll'];
const OF_MOVING: Evidence[] = ['speed', 'acceleration', 'distance', 'lag'];

/** The functions that moved a camera most, and turned it most, in one frame of a fault. */
export interface Writers {
  mover?: WriteSample;
  turner?: WriteSample;
}

/** The traced writes of the last frames. Only a replay has any. */
export class RecentWrites {
  private frames: { time: number; writes: WriteSample[] }[] = [];

  push({ time, writes }: Frame): void {
    if (writes && this.frames.push({ time, writes }) > 2 * FRAMES_KEPT) this.frames = this.frames.slice(-FRAMES_KEPT);
  }

  during(camera: string, start: number, end: number): Writers | undefined {
    let writers: Writers | undefined;
    for (let i = this.frames.length - 1; this.frames[i]?.time >= start; i--) {
      for (const write of this.frames[i].time <= end ? this.frames[i].writes : []) {
        if (write.camera !== camera) continue;
        writers ??= {};
        // The write that gives a NaN is the one to look at.
        if (!((write.moved ?? 0) <= (writers.mover?.moved ?? 0)) && !Number.isNaN(writers.mover?.moved))
          writers.mover = write;
        if (!((write.turned ?? 0) <= (writers.turner?.turned ?? 0)) && !Number.isNaN(writers.turner?.turned))
          writers.turner = write;
      }
    }
    return writers;
  }
}

/** A cause with the line that did it. A fault of the clock or the lens is no write's doing. */
export function withSource(cause: Cause | undefined, evidence: Evidence[], writers: Writers = {}): Cause | undefined {
  const isTurn = OF_TURNING.includes(evidence[0]);
  const isMove = evidence.length === 0 || OF_MOVING.includes(evidence[0]);
  const { name, file, line } = (isTurn ? writers.turner : isMove ? writers.mover : undefined) ?? {};
  if (name === undefined || file === undefined || line === undefined) return cause;
  const known = cause ?? { kind: 'write', text: `\`${name}\` ${isTurn ? 'turned' : 'moved'} the camera.` };
  return { ...known, source: { function: name, file, line } };
}

export function sourceText({ function: name, file, line }: NonNullable<Cause['source']>): string {
  return `\`${name}\`, ${file}:${line}`;
}
