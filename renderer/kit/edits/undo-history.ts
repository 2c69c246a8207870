import type { TunedValue } from '../../../protocol/messages';
import { perGame } from '../session/kept';

const MAX_STEPS = 1000;
/** A page may store about five million, for all its games. */
const MAX_SAVED_CHARACTERS = 500_000;

export interface UndoStep {
  /** Without one, it goes by its paths. */
  label?: string;
  before: Map<string, TunedValue>;
  after: Map<string, TunedValue>;
}

class UndoHistory {
  constructor(
    public done: UndoStep[],
    public undone: UndoStep[],
  ) {}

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

type SavedStep = Pick<UndoStep, 'label'> & Record<'before' | 'after', [string, TunedValue][]>;

/** The latest steps that fit in a browser's storage. A step on a long camera path holds all its keys twice. */
function saveSteps(steps: UndoStep[]): SavedStep[] {
  const saved: SavedStep[] = [];
  let characters = 0;
  for (const { label, before, after } of steps.toReversed()) {
    const step = { label, before: [...before], after: [...after] };
    characters += JSON.stringify(step).length;
    if (characters > MAX_SAVED_CHARACTERS) break;
    saved.unshift(step);
  }
  return saved;
}

function restoreSteps(saved: SavedStep[] = []): UndoStep[] {
  return saved.map(({ label, before, after }) => ({ label, before: new Map(before), after: new Map(after) }));
}

export const historyOf = perGame(
  'undo',
  (saved?: SavedStep[][]) => new UndoHistory(restoreSteps(saved?.[0]), restoreSteps(saved?.[1])),
  ({ done, undone }) => [done, undone].map(saveSteps),
);
