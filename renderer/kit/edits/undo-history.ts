import type { TunedValue } from '../../../protocol/messages';
import type { Session } from '../session/session';

const MAX_STEPS = 1000;

export interface UndoStep {
  /** Without one, it goes by its paths. */
  label?: string;
  before: Map<string, TunedValue>;
  after: Map<string, TunedValue>;
}

class UndoHistory {
  done: UndoStep[] = [];
  undone: UndoStep[] = [];

  /** Gives the function that takes the step back out, for one that turns out to have changed nothing. */
  push(step: UndoStep): () => void {
    const { undone } = this;
    this.done = [...this.done.slice(1 - MAX_STEPS), step];
    this.undone = [];
    return () => {
      if (this.done.at(-1) !== step) return;
      this.done.pop();
      if (this.undone.length === 0) this.undone = undone;
    };
  }

  undo(): UndoStep | undefined {
    return move(this.done, this.undone);
  }

  redo(): UndoStep | undefined {
    return move(this.undone, this.done);
  }
}

function move(from: UndoStep[], to: UndoStep[]): UndoStep | undefined {
  const step = from.pop();
  if (step) to.push(step);
  return step;
}

export function nameOf(step: UndoStep | undefined): string {
  return step ? (step.label ?? [...step.after.keys()].join(', ')) : '';
}

/** By the game's name, so that a reload of the game keeps it. */
const histories = new Map<string, UndoHistory>();

export function historyOf({ info }: Session): UndoHistory {
  const history = histories.get(info.name) ?? new UndoHistory();
  histories.set(info.name, history);
  return history;
}
