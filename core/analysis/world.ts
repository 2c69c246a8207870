import type { Vec3 } from '../../protocol/frame';
import type { LogMessage, TunedMessage } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { SpaceConverter } from '../space';
import { Level } from './level';

const EDITS_KEPT = 16;

/** What a run has declared so far, apart from its cameras. */
export class World {
  space = new SpaceConverter(DEFAULT_SPACE);
  simulated = false;
  readonly level = new Level();
  /** In the standard space. */
  bounds: { min: Vec3; max: Vec3 } | undefined;
  /** Milliseconds. */
  readonly zoneBudgets: Map<string, number>;
  /** The latest few, oldest first. */
  edits: (TunedMessage & { time: number })[] = [];
  /** Of the latest frame. */
  time = 0;

  /** These budgets stand, whatever the game declares. */
  constructor(private readonly fixedBudgets: Record<string, number> = {}) {
    this.zoneBudgets = new Map(Object.entries(fixedBudgets));
  }

  push(message: LogMessage): void {
    if (message.type === 'frame') {
      this.time = message.time;
      if (message.transforms) for (const transform of message.transforms) this.level.move(transform, this.space);
    } else if (message.type === 'hello') {
      this.space = new SpaceConverter(message.space);
      this.simulated = message.simulated === true;
    } else if (message.type === 'mesh') {
      this.level.set(message, this.space);
    } else if (message.type === 'bounds') {
      const [a, b] = [this.space.point(message.min), this.space.point(message.max)];
      const corner = (pick: typeof Math.min): Vec3 => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
      this.bounds = { min: corner(Math.min), max: corner(Math.max) };
    } else if (message.type === 'zone' && message.budgetMs !== undefined) {
      if (!Object.hasOwn(this.fixedBudgets, message.name)) this.zoneBudgets.set(message.name, message.budgetMs);
    } else if (message.type === 'tuned' && message.id !== undefined && message.refused === undefined) {
      // With no id, the game changed the value itself, and a jump that comes of that is the game's own.
      this.edits = [...this.edits.slice(1 - EDITS_KEPT), { ...message, time: message.time ?? this.time }];
    }
  }
}
