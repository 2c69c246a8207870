import type { Vec3 } from '../protocol/frame';
import type { CommandArgument, CommandMessage } from '../protocol/messages';
import type { CursorPose, Vector3 } from './api';
import { reasonOf, toText } from './batch-writer';
import { answerWhenDone, pending } from './outcome';
import type { Recorder } from './recorder';

export interface CommandOptions {
  takes?: 'point' | 'pose';
  choices?: readonly string[];
}

type Run = (argument: never) => unknown;

/** The actions that a game offers to the viewer. */
export class Commands {
  private readonly byName = new Map<string, { run: Run; declared: CommandMessage }>();
  /** Commands whose camera the viewer's cursor is driving now. */
  private readonly driven = new Set<string>();

  /** `onRun` hears of each command that may change the simulation. One that takes a pose only draws it. */
  constructor(
    private readonly recorder: Recorder,
    private readonly onRun: () => void,
  ) {}

  register(given: string, run: Run, { takes, choices }: CommandOptions = {}): void {
    const name = toText(given);
    if (typeof run !== 'function') throw new Error('a command needs a function to run');
    const declared: CommandMessage = { type: 'command', name };
    if (choices) Object.assign(declared, { takes: 'choice', choices: Array.from(choices, toText) });
    else if (takes === 'point' || takes === 'pose') declared.takes = takes;
    const isNew = JSON.stringify(declared) !== JSON.stringify(this.byName.get(name)?.declared);
    if (isNew) this.recorder.declare(`command ${name}`, declared);
    this.byName.set(name, { run, declared });
  }

  /** `answer` gets the reason if it failed. */
  run(name: string, argument: CommandArgument | undefined, answer: (failure?: string) => void = () => {}): void {
    try {
      const command = this.byName.get(name);
      if (!command) throw new Error('the game has no such command');
      const converted = convert(command.declared, argument);
      if (command.declared.takes === 'pose' && converted) this.driven.add(name);
      else this.driven.delete(name);
      if (command.declared.takes !== 'pose') this.onRun();
      const work = pending(command.run(converted as never));
      if (work)
        answerWhenDone(work, answer, (failure) => this.recorder.warn(`the command "${name}" failed: ${failure}`));
      else answer();
    } catch (error) {
      answer(reasonOf(error));
    }
  }

  /** Gives the game its cameras back, when nobody is left to move the cursor. */
  release(): void {
    for (const name of this.driven) this.run(name, null);
  }
}

function toVector([x, y, z]: Vec3): Vector3 {
  return { x, y, z };
}

function convert(
  { takes, choices }: CommandMessage,
  argument: CommandArgument | undefined,
): Vector3 | CursorPose | string | null | undefined {
  if (!takes) return undefined;
  if (takes === 'choice' && typeof argument === 'string' && choices?.includes(argument)) return argument;
  if (takes === 'point' && Array.isArray(argument)) return toVector(argument);
  if (takes === 'pose' && typeof argument === 'object' && !Array.isArray(argument)) {
    if (!argument) return null;
    const { time, position, rotation: q, fov } = argument;
    return { time, fov, position: toVector(position), rotation: q && { x: q[0], y: q[1], z: q[2], w: q[3] } };
  }
  throw new Error(`expected a ${takes}`);
}
