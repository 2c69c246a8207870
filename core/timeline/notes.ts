import type {
  BoundsMessage,
  CommandMessage,
  Hello,
  HintMessage,
  MarkMessage,
  MeshMessage,
  Note,
  PathMessage,
  TunableMessage,
  TunedMessage,
  TunedValue,
} from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { SpaceConverter } from '../space';
import { entry } from './page-builder';
import { firstWhere } from './search';

/** Versions of one thing that are kept. A path that a game sends again in every frame must not fill the memory. */
const MAX_VERSIONS = 64;

/** A mesh's numbers as typed arrays, which pass between threads at no cost. */
export interface PackedMesh extends Omit<MeshMessage, 'positions' | 'indices'> {
  positions: Float64Array;
  indices?: Uint32Array;
}

export type PackedNote = Exclude<Note, MeshMessage> | PackedMesh;

export function packNote(note: Note): PackedNote {
  if (note.type !== 'mesh') return note;
  return {
    ...note,
    positions: Float64Array.from(note.positions),
    indices: note.indices && Uint32Array.from(note.indices),
  };
}

/** One version of a mesh. More parts may still be added to it. */
export interface LevelMesh {
  name: string;
  time?: number;
  parts: PackedMesh[];
}

/** Everything about a run that is not a frame. What changes over the run is asked for by time. */
export class Notes {
  hello: Hello | undefined;
  space = new SpaceConverter(DEFAULT_SPACE);
  readonly units = new Map<string, string>();
  readonly zoneBudgets = new Map<string, number>();
  readonly hints = new Map<string, HintMessage>();
  readonly commands = new Map<string, CommandMessage>();
  readonly tunables = new Map<string, TunableMessage>();
  /** The changes that a person made, in order. */
  readonly edits: TunedMessage[] = [];
  readonly marks = new Map<string, MarkMessage & { id: string }>();
  readonly warnings = new Set<string>();
  private readonly changes = new Map<string, TunedMessage[]>();
  private readonly latestValues = new Map<string, TunedValue>();
  private readonly meshes = new Map<string, LevelMesh[]>();
  private readonly paths = new Map<string, PathMessage[]>();
  private readonly bounds: BoundsMessage[] = [];
  private unnamedMarks = 0;

  add(note: PackedNote): void {
    switch (note.type) {
      case 'hello':
        this.hello = note;
        this.space = new SpaceConverter(note.space);
        break;
      case 'mesh': {
        const versions = entry(this.meshes, note.name, () => []);
        const latest = versions.at(-1);
        if (note.part && latest) latest.parts.push(note);
        else addVersion(versions, { name: note.name, time: note.time, parts: note.positions.length > 0 ? [note] : [] });
        break;
      }
      case 'path':
        addVersion(
          entry(this.paths, note.name, () => []),
          note,
        );
        break;
      case 'bounds':
        addVersion(this.bounds, note);
        break;
      case 'value':
        this.units.set(note.name, note.unit ?? '');
        break;
      case 'zone':
        if (note.budgetMs !== undefined) this.zoneBudgets.set(note.name, note.budgetMs);
        break;
      case 'hint':
        this.hints.set(note.name, note);
        break;
      case 'command':
        this.commands.set(note.name, note);
        break;
      case 'tunable':
        this.tunables.set(note.path, { ...note, initial: note.initial ?? note.value });
        this.latestValues.set(note.path, note.value);
        break;
      case 'tuned':
        if (note.value !== undefined) this.latestValues.set(note.path, note.value);
        if (note.refused !== undefined) break;
        entry(this.changes, note.path, () => []).push(note);
        if (note.id !== undefined) this.edits.push(note);
        break;
      case 'mark': {
        const id = note.id ?? `unnamed ${this.unnamedMarks++}`;
        if (note.removed) this.marks.delete(id);
        else this.marks.set(id, { ...note, id });
        break;
      }
      case 'warning':
        this.warnings.add(note.text);
    }
  }

  /** The same objects for as long as they are the ones in force. */
  meshesAt(time: number): LevelMesh[] {
    return [...this.meshes.values()]
      .flatMap((versions) => versionAt(versions, time) ?? [])
      .filter((m) => m.parts.length > 0);
  }

  pathsAt(time: number): PathMessage[] {
    return [...this.paths.values()].flatMap((versions) => versionAt(versions, time) ?? []);
  }

  boundsAt(time: number): BoundsMessage | undefined {
    return versionAt(this.bounds, time);
  }

  /** Edits and the game's own changes, in order. A game that animates a tunable makes ten a second. */
  changesOf(path: string): readonly TunedMessage[] {
    return this.changes.get(path) ?? [];
  }

  /** With no time, the value that the game holds now. A change applies to the frames after its time. */
  tunedValue(path: string, time?: number): TunedValue | undefined {
    if (time === undefined) return this.latestValues.get(path);
    const changes = this.changesOf(path);
    const declared = this.tunables.get(path);
    if (changes.length === 0) return declared?.value;
    const after = firstWhere(changes.length, (i) => (changes[i].time ?? Number.NEGATIVE_INFINITY) >= time);
    return changes[after - 1]?.value ?? declared?.initial;
  }
}

function addVersion<T extends { time?: number }>(versions: T[], version: T): void {
  if (versions.length > 0 && versions[versions.length - 1].time === version.time) versions.pop();
  if (versions.push(version) > MAX_VERSIONS) versions.splice(1, 1);
}

function versionAt<T extends { time?: number }>(versions: T[], time: number): T | undefined {
  return versions.findLast((version) => version.time === undefined || version.time <= time);
}
