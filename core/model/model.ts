import type { Frame } from '../../protocol/frame';
import type {
  AidMessage,
  BoundsMessage,
  CommandMessage,
  Hello,
  HintMessage,
  IncompleteMessage,
  MarkMessage,
  MeshMessage,
  Note,
  PathMessage,
  TunableMessage,
  TunedMessage,
  TunedValue,
  ValueMessage,
  ZoneMessage,
} from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { entry } from '../maps';
import { sameValue } from '../same-value';
import { SpaceConverter } from '../space';
import type { Gap } from './gap';
import { Meshes, type MeshPart } from './meshes';
import { type Past, Versions } from './versions';

/** A reader that keeps no past still needs the last few edits, to blame a jump on one. */
const RECENT_EDITS = 16;
/** What a point that has been replaced counts against the past that is kept. An aid's has up to three vectors. */
const POINT_COST = { path: 8, aid: 24 };
/** A bookmark with no id is known by its place among those that have none. Stored changes to one name it so. */
export const UNNAMED_MARK = 'unnamed ';

/**
 * The one account of what was true in a run at any time, apart from its frames. With a `past` it can be asked about
 * any time. With none it keeps only the present, for a reader that gives it a run in order.
 */
export class RunModel<Part = void, Given extends MeshPart = MeshMessage> {
  hello: Hello | undefined;
  space = new SpaceConverter(DEFAULT_SPACE);
  /** Of the latest frame that it was given. */
  time: number | undefined;
  readonly meshes: Meshes<Part, Given>;
  readonly paths: Versions<PathMessage>;
  readonly aids: Versions<AidMessage>;
  readonly values: Versions<ValueMessage>;
  readonly zones: Versions<ZoneMessage>;
  readonly hints: Versions<HintMessage>;
  readonly commands: Versions<CommandMessage>;
  readonly tunables: Versions<TunableMessage>;
  /** The changes that a person made, in order. */
  readonly edits: TunedMessage[] = [];
  /** By path: the answer to the latest edit, applied or refused. */
  readonly answers = new Map<string, TunedMessage & { id: number }>();
  readonly marks = new Map<string, MarkMessage & { id: string }>();
  readonly warnings = new Set<string>();
  /** Why the run is not whole, if it is not. */
  readonly incomplete: IncompleteMessage[] = [];
  private readonly bounds: Versions<BoundsMessage>;
  private readonly tunedValues: Versions<TunableMessage | TunedMessage>;
  private readonly changes = new Map<string, TunedMessage[]>();
  private unnamedMarks = 0;

  constructor(
    toPart: (part: Given) => Part,
    readonly past?: Past,
  ) {
    const versions = <T extends object>(): Versions<T> => new Versions(past !== undefined);
    this.meshes = new Meshes(toPart, past);
    this.paths = versions();
    this.aids = versions();
    this.values = versions();
    this.zones = versions();
    this.hints = versions();
    this.commands = versions();
    this.tunables = versions();
    this.bounds = versions();
    this.tunedValues = versions();
  }

  add(message: Exclude<Note, MeshMessage> | Given | Frame): void {
    switch (message.type) {
      case 'frame':
        this.time = message.time;
        for (const transform of message.transforms ?? []) this.meshes.place({ ...transform, time: message.time });
        break;
      case 'hello':
        this.hello = message;
        this.space = new SpaceConverter(message.space);
        break;
      case 'mesh':
        this.meshes.add(message);
        break;
      case 'path':
      case 'aid': {
        const versions = this[`${message.type}s`] as Versions<typeof message>;
        const before = versions.get(message.name);
        if (before) this.past?.keep(POINT_COST[message.type] * before.points.length, () => (before.points = []));
        versions.add(message.name, message);
        break;
      }
      case 'bounds':
        this.bounds.add('', message);
        break;
      case 'value':
      case 'zone':
      case 'hint':
      case 'command':
        (this[`${message.type}s`] as Versions<typeof message>).add(message.name, message);
        break;
      case 'tunable':
        this.tunables.add(message.path, { ...message, initial: message.initial ?? message.value });
        this.tunedValues.add(message.path, message);
        break;
      case 'tuned':
        this.addChange({ ...message, time: message.time ?? this.time });
        break;
      case 'mark': {
        const id = message.id ?? UNNAMED_MARK + this.unnamedMarks++;
        if (message.removed) this.marks.delete(id);
        else this.marks.set(id, { ...message, id });
        break;
      }
      case 'warning':
        this.warnings.add(message.text);
        break;
      case 'incomplete':
        if (!this.incomplete.some((known) => sameValue(known, message))) this.incomplete.push(message);
    }
  }

  /** What a note would replace, if the run has declared it before. */
  replacedBy(note: Note): { time?: number } | undefined {
    if (note.type === 'mesh') return this.meshes.get(note.name);
    if (note.type === 'bounds') return this.boundsAt();
    if (note.type === 'tunable' || note.type === 'tuned') return this.tunedValues.get(note.path);
    return 'name' in note && note.type !== 'hello' ? this[`${note.type}s`].get(note.name) : undefined;
  }

  boundsAt(time?: number): BoundsMessage | undefined {
    return this.bounds.get('', time);
  }

  /** Edits and the game's own changes, as they came. A game that animates a tunable makes ten a second. */
  changesOf(path: string): readonly TunedMessage[] {
    return this.changes.get(path) ?? [];
  }

  tunedValue(path: string, time?: number): TunedValue | undefined {
    const held = this.tunedValues.get(path, time) ?? this.tunables.get(path);
    if (held?.type !== 'tunable' || sameValue(held.value, held.initial ?? held.value)) return held?.value;
    // The first release's agent declares the value that it holds when a hub comes, ahead of the changes that led to it.
    const isToCome = (change: TunedMessage): boolean =>
      Number(change.time) >= Number(time) && sameValue(change.value, held.value);
    return this.changesOf(path).some(isToCome) ? held.initial : held.value;
  }

  gaps(): Gap[] {
    return this.incomplete.map(({ why, start, end }) => ({ why, start, end }));
  }

  /** In order of time. */
  listMarks(): (MarkMessage & { id: string })[] {
    return [...this.marks.values()].sort((a, b) => a.time - b.time);
  }

  /** The latest of all that is declared but meshes, as notes that hold from the start. */
  declarations(): Note[] {
    const tunables = this.tunables.values().map(({ initial, ...declared }): TunableMessage => {
      const value = this.tunedValue(declared.path) ?? declared.value;
      return sameValue(value, initial) ? declared : { ...declared, value, initial };
    });
    const named = [this.values, this.zones, this.hints, this.commands, this.paths, this.aids, this.bounds];
    return [
      ...[...named.flatMap((versions): Note[] => versions.values()), ...tunables].map(fromStart),
      ...[...this.warnings].map((text): Note => ({ type: 'warning', text })),
    ];
  }

  private addChange(change: TunedMessage): void {
    if (change.value !== undefined) this.tunedValues.add(change.path, change);
    if (change.id !== undefined) this.answers.set(change.path, { ...change, id: change.id });
    if (change.refused !== undefined) return;
    if (this.past) entry(this.changes, change.path, () => []).push(change);
    const isByPerson = change.id !== undefined || change.edited;
    if (isByPerson && this.edits.push(change) > RECENT_EDITS && !this.past) this.edits.shift();
  }
}

export function fromStart<T extends Note>(note: T): T {
  const { time: _, ...rest } = note as T & { time?: number };
  return rest as T;
}

/** For a reader that wants to know which meshes there are, and not their triangles. */
export function withoutShape(): void {}
