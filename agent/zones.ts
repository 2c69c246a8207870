import { RecordKind } from '../protocol/records';
import type { ZoneHandle } from './api';
import { realNowMs } from './platform';
import type { Recorder } from './recorder';

const MAX_DEPTH = 256;
/** A zone's record ends with its start, duration, depth and count of rays, each of 4 bytes. */
const DURATION_FROM_END = 12;
const RAYS_FROM_DURATION = 8;

/** Nested timing zones. A zone's record is written when it begins, and its duration filled in when it ends. */
export function createZones(recorder: Recorder): (name: string) => ZoneHandle {
  const { writer } = recorder;
  const openNames = new Array<string>(MAX_DEPTH).fill('');
  const startsMs = new Float64Array(MAX_DEPTH);
  /** Where each open zone's duration goes, or 0 if its frame had no room for it. */
  const offsets = new Int32Array(MAX_DEPTH);
  const raysBefore = new Int32Array(MAX_DEPTH);
  let depth = 0;

  function endInnermost(): void {
    depth--;
    const at = offsets[depth];
    if (!at) return;
    writer.view.setFloat32(at, realNowMs() - startsMs[depth], true);
    writer.view.setFloat32(at + RAYS_FROM_DURATION, recorder.rows[RecordKind.ray] - raysBefore[depth], true);
  }

  function endLeftOpen(downTo: number): void {
    while (depth > downTo) {
      recorder.warn(`the zone "${openNames[depth - 1]}" was begun and not ended`);
      endInnermost();
    }
  }

  recorder.finishers.push(() => endLeftOpen(0));

  return (name) => {
    const label = writer.keep(name);
    return {
      begin() {
        if (depth === MAX_DEPTH) endLeftOpen(depth - 1);
        const admitted = recorder.beginRow(RecordKind.zone, label);
        if (!recorder.inFrame) return;
        startsMs[depth] = realNowMs();
        if (admitted) {
          writer.single(startsMs[depth] - recorder.frameStartMs);
          writer.single(0);
          writer.single(depth);
          writer.single(0);
          writer.commit(RecordKind.zone, 0b1_1111);
        }
        raysBefore[depth] = recorder.rows[RecordKind.ray];
        offsets[depth] = admitted ? writer.length - DURATION_FROM_END : 0;
        openNames[depth++] = name;
      },
      end() {
        if (!recorder.expectFrame(name)) return;
        let level = depth - 1;
        while (level >= 0 && openNames[level] !== name) level--;
        if (level < 0) {
          recorder.warn(`the zone "${name}" was ended and not begun`);
          return;
        }
        endLeftOpen(level + 1);
        endInnermost();
      },
    };
  };
}
