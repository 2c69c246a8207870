import type { Frame } from '../../protocol/frame';
import type { LogMessage } from '../../protocol/messages';

/** In people's words, the lists of a frame and the kinds of note that a format may have no place for. */
const NAMES = {
  values: 'values',
  stages: 'stages',
  rays: 'rays',
  shapes: 'shapes',
  hints: 'hints',
  inputs: 'inputs',
  controlFrames: 'control frames',
  guides: 'screen guides',
  writes: 'traced writes',
  zones: 'timings',
  path: 'paths',
  aid: 'navigation aids',
  transitions: 'transitions',
  bounds: 'bounds',
  tunable: 'tunables',
  picture: 'pictures',
  tape: 'tape',
} as const;

type Kind = keyof typeof NAMES;

/** Finds what a run has that a format does not keep, so that only a real loss is told of. */
export class LeftOut {
  private readonly dropped: Kind[];
  private readonly seen = new Set<Kind>();

  constructor(kept: Kind[]) {
    this.dropped = (Object.keys(NAMES) as Kind[]).filter((kind) => !kept.includes(kind));
  }

  add(message: LogMessage): void {
    for (const kind of this.dropped) {
      if (this.seen.has(kind)) continue;
      const has =
        message.type === 'frame' ? Object.keys(message[kind as keyof Frame] ?? {}).length > 0 : message.type === kind;
      if (has) this.seen.add(kind);
    }
  }

  names(): string[] {
    return this.dropped.filter((kind) => this.seen.has(kind)).map((kind) => NAMES[kind]);
  }
}

export function leftOutText(names: string[]): string {
  return `this format leaves out the run's ${new Intl.ListFormat('en-GB').format(names)}: a recording keeps everything`;
}
