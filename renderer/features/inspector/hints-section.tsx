import type { ReactNode } from 'react';
import type { CameraSample } from '../../../protocol/frame';
import { Meter, Property } from '../../kit/series/property';
import { pressable, Section, Swatch } from '../../kit/ui/controls';
import { fixed, matchesWords, transitionText } from '../../kit/ui/format';
import type { SectionProps } from './lines';

/** One for each part of a split screen. */
const MOST_TRANSITIONS = 4;

/** The hints that compete in this frame, what the winner overrides, and the blend or transition that is under way. */
export function HintsSection({ session, frame, camera, filter }: SectionProps & { camera?: CameraSample }): ReactNode {
  const { history, model } = session.timeline;
  const blend = [camera, ...(frame.cameras ?? [])].find(
    (other) => other?.blendFrom !== undefined || other?.blendTo !== undefined,
  );
  if (history.names('hint').length === 0 && !blend && !frame.transitions) return null;
  const hints = (frame.hints ?? [])
    .filter(({ name }) => matchesWords(`hint ${name}`, filter))
    .toSorted((a, b) => Number(b.active ?? 0) - Number(a.active ?? 0) || (b.priority ?? 0) - (a.priority ?? 0));
  if (filter && hints.length === 0) return null;
  return (
    <Section title="Who won?" aside="priority">
      {hints.length === 0 && <p className="lacking">No hint competes in this frame.</p>}
      <div role="listbox" aria-label="Candidate hints">
        {hints.map(({ name, priority, active }) => {
          const select = (): void => session.select({ kind: 'hint', name });
          return (
            <div key={name}>
              <div
                className={`row ${active ? '' : 'dim'}`}
                role="option"
                aria-selected={session.isSelected('hint', name)}
                tabIndex={0}
                {...pressable(select)}
              >
                <Swatch color={session.color('hint', name)} />
                <span className="clip">{name}</span>
                {active && <span className="badge">wins</span>}
                <span className="grow value">{priority}</span>
              </div>
              {active && (
                <div className="indented">
                  {Object.entries(model.hints.get(name)?.overrides ?? {}).map(([key, value]) => (
                    <Property key={key} name={`sets ${key}`} value={value} />
                  ))}
                </div>
              )}
            </div>
          );
        })}
      </div>
      {blend && (
        <div className="row property" data-testid="blend">
          <Meter fraction={blend.blendWeight ?? 0} color={session.color('camera', blend.blendTo ?? blend.name)} />
          <span className="dim">blend</span>
          <span className="grow clip">
            {blend.blendFrom ?? '?'} → {blend.blendTo ?? blend.name}
          </span>
          {blend.blendWeight !== undefined && <span>{fixed(blend.blendWeight * 100, 0)}%</span>}
        </div>
      )}
      {frame.transitions?.slice(0, MOST_TRANSITIONS).map((transition) => (
        <div key={`${transition.from} ${transition.to}`} className="row property" data-testid="transition">
          <Meter fraction={transition.progress ?? 0} color={session.color('camera', transition.to)} />
          <span className="grow clip">{transitionText(transition)}</span>
        </div>
      ))}
    </Section>
  );
}
