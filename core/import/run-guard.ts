import { InputError, overLimit } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import type { LogMessage, MeshMessage } from '../../protocol/messages';
import { TABLES } from '../../protocol/tables';
import type { Block } from '../block/block';
import { trianglesOf } from './level-state';

/** The lists of a frame in which each name makes series to plot. */
const SERIES_LISTS = ['cameras', 'stages', 'targets', 'values', 'zones', 'inputs'] as const;

/**
 * Checks what no single message shows: that time never goes back, and the limits on a whole run. It keeps only names
 * and counts, and never goes past a limit itself, so a run can go on after a refusal.
 */
export class RunGuard {
  private time = Number.NEGATIVE_INFINITY;
  private readonly names = new Map<string, Set<string>>(SERIES_LISTS.map((list) => [list, new Set()]));
  private readonly trianglesByMesh = new Map<string, number>();
  private triangles = 0;

  /** `remedy` says what to do about a time that goes back. */
  constructor(private readonly remedy = 'sort the file by time, or split it into one file a run') {}

  check(message: LogMessage): void {
    if (message.type === 'mesh') this.checkMesh(message);
    if (message.type !== 'frame') return;
    this.checkTime(message.time);
    for (const list of SERIES_LISTS) {
      if (list === 'values') for (const name in message.values) this.checkName(list, name);
      else for (const { name } of message[list] ?? []) this.checkName(list, name);
    }
  }

  checkTime(time: number): void {
    if (time < this.time) throw new InputError(`time goes back from ${this.time} to ${time} s: ${this.remedy}`);
    this.time = time;
  }

  /** Not its times: a game may send a block again. */
  checkNames({ texts, rows }: Block): void {
    for (const { list, kind, field, width } of TABLES) {
      if (!this.names.has(list)) continue;
      const { numbers } = rows[kind - 1];
      const seen = new Uint8Array(texts.length);
      for (let at = field.name.column; at < numbers.length; at += width) {
        if (!seen[numbers[at]]) this.checkName(list, texts[numbers[at]]);
        seen[numbers[at]] = 1;
      }
    }
  }

  private checkName(list: string, name: string): void {
    const names = this.names.get(list) as Set<string>;
    if (names.size === LIMITS.series && !names.has(name)) throw overLimit(`series of ${list}`, LIMITS.series);
    names.add(name);
  }

  private checkMesh(mesh: MeshMessage): void {
    const before = this.trianglesByMesh.get(mesh.name) ?? 0;
    const after = (mesh.part ? before : 0) + trianglesOf(mesh);
    if (this.triangles + after - before > LIMITS.triangles) throw overLimit('triangles', LIMITS.triangles);
    this.triangles += after - before;
    if (after > 0) this.trianglesByMesh.set(mesh.name, after);
    else this.trianglesByMesh.delete(mesh.name);
  }
}
