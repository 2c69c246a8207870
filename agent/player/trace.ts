import { RecordKind } from '../../protocol/records';
import type { CallSite } from '../../protocol/tape/job';
import type { PosePart, SceneNode } from '../kit/engine';
import type { Game } from '../kit/game';
import { meaningful } from '../kit/labels';
import { ownerOf } from '../kit/patch';
import type { Recorder } from '../recorder';

/** Deep enough to get out of an engine's maths and a library's controls, and into the game. */
const CALLS_READ = 14;
const CALLS_KEPT = 6;
const MAX_PARENTS = 6;
const MAX_STACKS = 2000;
const DEGREES = 180 / Math.PI;
/** The methods of an engine's nodes that only pass a write on. */
const NODE_MATHS = /^(lookAt|rotate|translate|set|apply|copy|attach|center)/;
/** An old three.js has no names of classes to go by. Its calls are named for where they were put: `THREE.Vector3.copy`. */
const OLD_THREE = /\bTHREE\./;
/** All of a row's fields up to `turned`, and `parent`. */
const [FIELDS, PARENT] = [0b1111, 0b1_0000];

/** V8's account of a call. */
interface Call {
  getTypeName(): string | null;
  getFunctionName(): string | null;
  getMethodName(): string | null;
  /** Its file, or the `sourceURL` of code that was evaluated. */
  getScriptNameOrSourceURL(): string | null | undefined;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
  getEnclosingLineNumber(): number | null;
  getEnclosingColumnNumber(): number | null;
}

/** What the calls from one place have changed in one node, since the last frame. */
interface Writes {
  stack: number;
  parent: string | undefined;
  changes: Map<PosePart, number[]>;
}

export interface TraceHost {
  readonly isOwn: boolean;
  /** What to call a function that has no name, such as `mousemove listener`. */
  readonly caller: string;
  tellStack(stack: CallSite[]): void;
}

function callsTo(callee: (value: number) => void): Call[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: Call[] } = {};
  Object.assign(Error, { prepareStackTrace: (_: unknown, calls: Call[]) => calls, stackTraceLimit: CALLS_READ });
  Error.captureStackTrace(holder, callee);
  const { stack = [] } = holder;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

function degreesOf(kind: PosePart['kind'], change: number): number {
  if (kind === 'radians') return change * DEGREES;
  // Unit quaternions that are this far apart differ by this turn. Their negatives are the same turns.
  const turn = 4 * Math.asin(Math.min(1, change / 2)) * DEGREES;
  return Math.min(turn, 360 - turn);
}

/** Finds which of the game's functions write to the camera and its parents, and records what each changed in a frame. */
export class Trace {
  private readonly trapped = new WeakMap<object, Set<string>>();
  private readonly mathsTypes = new Set<string | null>();
  private readonly nodeTypes = new Set<string | null>();
  private readonly stacks = new Map<string, number>();
  /** In the order of their first writes. */
  private readonly writes = new Map<string, Writes>();
  private nodes = new Set<SceneNode>();

  constructor(private readonly host: TraceHost) {}

  /** Call it as a frame ends. */
  record(recorder: Recorder, game: Game): void {
    const { writer } = recorder;
    const { cameraName = '', engine } = game;
    for (const { stack, parent, changes } of this.writes.values()) {
      let [moved, turned] = [0, 0];
      for (const [{ kind }, change] of changes) {
        if (kind === 'length') moved += Math.hypot(...change);
        else turned += degreesOf(kind, Math.hypot(...change));
      }
      if (moved + turned === 0 || !recorder.admit(RecordKind.write, cameraName)) continue;
      const [camera, name, node] = [cameraName, String(stack), parent ?? ''].map((text) => writer.text(text));
      writer.begin();
      writer.id(camera);
      writer.id(name);
      writer.single(moved);
      writer.single(turned);
      if (parent) writer.id(node);
      writer.commit(RecordKind.write, FIELDS | (parent ? PARENT : 0));
    }
    this.writes.clear();
    this.nodes = new Set();
    for (let node = game.camera; node && this.nodes.size <= MAX_PARENTS; node = engine.tree.parentOf(node)) {
      const parent = this.nodes.size > 0 ? (meaningful(engine.tree.nameOf(node)) ?? 'parent') : undefined;
      this.nodes.add(node);
      for (const part of engine.poseOf(node)) this.trap(node, parent, part);
    }
  }

  private trap(node: SceneNode, parent: string | undefined, part: PosePart): void {
    const { owner, keys } = part;
    const trapped = this.trapped.get(owner) ?? new Set();
    if (trapped.has(keys[0])) return;
    this.trapped.set(owner, trapped.add(keys[0]));
    this.nodeTypes.add(node.constructor?.name);
    // A bundler may have renamed the engine's vectors and matrices, so they are known by those that a node has.
    for (const value of Object.values(node))
      if (value && typeof value === 'object' && ('elements' in value || ('z' in value && 'clone' in value)))
        this.mathsTypes.add(value.constructor?.name);
    for (const [index, key] of keys.entries()) {
      const { get, set, value, enumerable } = Object.getOwnPropertyDescriptor(ownerOf(owner, key) ?? {}, key) ?? {};
      let held: number = value;
      const read = (): number => (get ? get.call(owner) : held);
      const write = (given: number): void => {
        const before = read();
        if (set) set.call(owner, given);
        else held = given;
        if (Object.is(read(), before) || this.host.isOwn || !this.nodes.has(node)) return;
        this.note(callsTo(write), parent, part, index, read() - before);
      };
      Reflect.defineProperty(owner, key, { get: read, set: write, enumerable, configurable: true });
    }
  }

  private note(calls: Call[], parent: string | undefined, part: PosePart, index: number, by: number): void {
    const stack = this.numberOf(calls.filter((call) => this.isGames(call)).slice(0, CALLS_KEPT));
    if (stack === undefined) return;
    const key = `${stack} ${parent}`;
    const writes = this.writes.get(key) ?? { stack, parent, changes: new Map() };
    const change = writes.changes.get(part) ?? part.keys.map(() => 0);
    change[index] += by;
    writes.changes.set(part, change);
    this.writes.set(key, writes);
  }

  /** The agent's own code has no file. */
  private isGames(call: Call): boolean {
    const type = call.getTypeName();
    if (
      !call.getScriptNameOrSourceURL() ||
      this.mathsTypes.has(type) ||
      OLD_THREE.test(`${type} ${call.getFunctionName()}`)
    )
      return false;
    return !(this.nodeTypes.has(type) && NODE_MATHS.test(call.getFunctionName() ?? ''));
  }

  private numberOf(calls: Call[]): number | undefined {
    const key =
      calls.map((call) => `${call.getLineNumber()}:${call.getColumnNumber()}`).join() +
      calls[0]?.getScriptNameOrSourceURL();
    if (calls.length > 0 && !this.stacks.has(key) && this.stacks.size < MAX_STACKS) {
      this.stacks.set(key, this.stacks.size);
      this.host.tellStack(calls.map((call, i) => this.siteOf(call, i === calls.length - 1)));
    }
    return this.stacks.get(key);
  }

  private siteOf(call: Call, isOutermost: boolean): CallSite {
    const [type, name] = [call.getTypeName(), call.getFunctionName() ?? call.getMethodName()];
    const isMethod = name && type && !/^(Object|Window|HTML\w+|Function)$/.test(type) && !name.includes('.');
    return {
      name: isMethod
        ? `${type.replace(/^_/, '')}.${name}`
        : (name ?? (isOutermost ? this.host.caller : 'anonymous function')),
      url: call.getScriptNameOrSourceURL() ?? '',
      line: call.getLineNumber() ?? 1,
      column: call.getColumnNumber() ?? 1,
      start: [call.getEnclosingLineNumber() ?? 1, call.getEnclosingColumnNumber() ?? 1],
    };
  }
}
