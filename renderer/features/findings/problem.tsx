import { BellOff, ChevronDown, ChevronRight, CircleCheck, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { sourceText } from '../../../core/analysis/causes/source';
import { fromFeatures } from '../../kit/features';
import type { Session } from '../../kit/session/session';
import { IconButton, SEVERITY_ICONS, SteadyIcon } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { IgnoreMeshButton, IntendedButton } from './accept-buttons';
import { AcceptedBy } from './accepted';
import { Moments } from './moments';
import type { Row } from './rows';
import { adjustRule, setMuted } from './rule-settings';
import { sourceOf } from './source';

interface ProblemProps {
  session: Session;
  row: Row;
  isOpen: boolean;
  isTabStop: boolean;
  onToggle(heading: HTMLElement): void;
}

export function ProblemItem({ session, row, isOpen, isTabStop, onToggle }: ProblemProps): ReactNode {
  const { severity, message, rule, accepted } = row.problem;
  const rules = new Set([rule, ...row.moments.map((finding) => finding.rule)]);
  const cameras = new Set(row.moments.map(({ camera }) => camera));
  const excused = accepted ? 0 : row.moments.filter((finding) => finding.accepted).length;
  const scope = [[...rules].join(', '), [...cameras].join(', '), excused > 0 && `${count(excused)} more accepted`];
  return (
    <li className={severity === 'info' ? 'problem quiet' : 'problem'} data-row-holder>
      <button
        type="button"
        aria-expanded={isOpen}
        tabIndex={isTabStop ? 0 : -1}
        data-row
        onClick={({ currentTarget }) => onToggle(currentTarget)}
      >
        <span role="img" aria-label={accepted ? 'accepted' : severity} className={`severity ${severity}`}>
          <SteadyIcon icon={accepted ? CircleCheck : SEVERITY_ICONS[severity]} />
        </span>
        <span className="grow">
          <b>{withNames(message)}</b>
          <span className="scope clip dim">
            {[severity === 'info' && (accepted ? 'accepted' : 'note'), ...scope].filter(Boolean).join(' · ')}
          </span>
        </span>
        <SteadyIcon icon={isOpen ? ChevronDown : ChevronRight} className="dim" />
      </button>
      {isOpen && <Opened session={session} row={row} />}
    </li>
  );
}

function Opened({ session, row: { problem, moments } }: Pick<ProblemProps, 'session' | 'row'>): ReactNode {
  const { rule, severity, cause, fix, accepted = false } = problem;
  const traced = cause?.source ?? sourceOf(session, moments);
  const source = traced && sourceText(traced);
  const meshes = new Set(moments.filter((finding) => !finding.accepted).map((finding) => finding.mesh));
  // Where its moments are at several meshes, each offers its own.
  const [mesh] = meshes.size === 1 ? meshes : [];
  return (
    <>
      <div className="particulars">
        {cause && <p>{withNames(cause.text)}</p>}
        {source && <p>Written by {withNames(source)}</p>}
        {fix && (
          <p>
            <b>Usual fix.</b> {withNames(fix)}
          </p>
        )}
        {accepted ? (
          <AcceptedBy session={session} findings={moments} />
        ) : (
          <footer>
            {severity !== 'info' &&
              [...fromFeatures('ProblemButton').entries()].map(([place, Extra]) => (
                <Extra key={place} problem={problem} />
              ))}
            {severity !== 'info' && <IntendedButton findings={moments} />}
            {severity !== 'info' && mesh !== undefined && <IgnoreMeshButton mesh={mesh} findings={moments} />}
            <span className="rule-tools">
              <IconButton icon={SlidersHorizontal} label="Adjust the rule" onClick={() => adjustRule(rule)} />
              <IconButton icon={BellOff} label="Mute the rule" onClick={() => setMuted(rule, true)} />
            </span>
          </footer>
        )}
      </div>
      <Moments
        session={session}
        moments={moments}
        told={{ cause: cause?.text, source, fix, mesh, isAccepted: accepted }}
      />
    </>
  );
}
