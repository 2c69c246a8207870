import { typeNamedIn } from '../../protocol/parse';

/** A game that gets a message wrong does so in every frame. So many kinds of mistake are told, of each gravity. */
const KINDS_TOLD = 10;
/** Characters. A reason may quote a long name. */
const LONGEST_REASON = 300;

/** The rules read these, so a fault may have gone with one. */
const JUDGED = ['frame', 'mesh', 'bounds', 'zone', 'incomplete'];

/** A message of a game that was left out of its run. */
export interface Skip {
  /** For people: what it was, and what was wrong with it. */
  text: string;
  /** The run is incomplete without it. */
  isLoss: boolean;
  isFrame?: boolean;
}

export function skippedText(json: string, reason: string): Skip {
  const type = typeNamedIn(json);
  const what = type === undefined ? 'a message' : type === 'frame' ? 'a frame' : `a "${type}" message`;
  return {
    text: `${what} was skipped (${reason.slice(0, LONGEST_REASON)})`,
    // An object that cannot be read may have been anything. Other text, such as "ping", was no data.
    isLoss: type === undefined ? json.includes('{') : JUDGED.includes(type),
    isFrame: type === 'frame',
  };
}

export function skippedBatch(reason: string, isOfReplay: boolean): Skip {
  return { text: `a batch of ${isOfReplay ? 'replayed ' : ''}frames was skipped (${reason})`, isLoss: !isOfReplay };
}

/** Counts the messages that were skipped, and picks the few that are told of. */
export class Skips {
  private count = 0;
  private untold = 0;
  private readonly kinds = { losses: new Set<string>(), others: new Set<string>() };

  /** Gives whether to tell of it: the first of each kind is told. */
  add({ text, isLoss }: Skip): boolean {
    const kinds = isLoss ? this.kinds.losses : this.kinds.others;
    const kind = text.replace(/not valid JSON.*/s, '').replace(/-?\d[\d.e+-]*/g, '');
    const isTold = !kinds.has(kind) && kinds.size < KINDS_TOLD;
    if (isTold) kinds.add(kind);
    else this.untold++;
    this.count++;
    return isTold;
  }

  /** The total, if more were skipped than have been told of. */
  takeTotal(): string | undefined {
    if (this.untold === 0) return undefined;
    this.untold = 0;
    return `${this.count.toLocaleString('en-US')} messages of the game were skipped in all`;
  }
}
