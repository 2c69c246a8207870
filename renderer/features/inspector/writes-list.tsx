import type { ReactNode } from 'react';
import type { WriteSample } from '../../../protocol/frame';
import { fixed, matchesWords } from '../../kit/ui/format';
import type { SectionProps } from './lines';

/** The traced writes of the frame: its own, or else those of the replay that it is being compared with. */
export function writesOf({ session, frame, filter }: SectionProps): WriteSample[] {
  const replayed = session.second?.kind === 'what-if' ? session.second.frameAt(frame.time) : undefined;
  return (frame.writes ?? replayed?.writes ?? []).filter(({ name, file }) =>
    matchesWords(`function ${name} ${file}`, filter),
  );
}

/** The game's own functions that wrote to the camera, in the order in which they ran. */
export function WritesList(props: {
  writes: WriteSample[];
  isReplayed: boolean;
  lengthOf(units: number): string;
}): ReactNode {
  return (
    <>
      <div className="row property hint">
        <span className="grow">{props.isReplayed ? 'function, in the replay' : 'function'}</span>
        <span className="column">moved</span>
        <span className="column narrow">turned</span>
      </div>
      <ol className="plain" aria-label="Functions that moved the camera">
        {props.writes.map(({ name, parent, file, line, moved = 0, turned = 0 }) => (
          <li key={`${name} ${file} ${parent}`} className="write">
            <div className="row property">
              <code className="grow clip" title={name}>
                {name}
              </code>
              <span className="column">{props.lengthOf(moved)}</span>
              <span className="column narrow">{fixed(turned)}°</span>
            </div>
            <div className="place clip dim">
              {[file && `${file}:${line}`, parent && `on ${parent}`].filter(Boolean).join(', ')}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
