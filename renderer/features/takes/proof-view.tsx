import { Link } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  changeText,
  fidelityLines,
  inOrder,
  proofHeadline,
  STATUS_LABELS,
  scopeOf,
} from '../../../core/compare/proof-text';
import { ActionButton } from '../../kit/actions/action-button';
import type { Session } from '../../kit/session/session';
import { Section } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { useRerender } from '../../kit/ui/use-rerender';
import { whatIfOf } from './what-if';
import { whatIfActions } from './what-if-actions';

const TONES = { fixed: 'better', unproven: 'warning', remains: 'worse', new: 'worse' };

/** What the last replay of the tape showed, or why there is none. */
export function ProofView({ session }: { session: Session }): ReactNode {
  const { check: { proof, blocked = [], pageError } = {}, ghostJob, studyJob, onSave } = whatIfOf(session);
  const render = useRerender();
  const error = ghostJob.error ?? studyJob.error;
  const problems = proof ? inOrder(proof) : [];
  const aside = (
    <span className="proof-tools">
      <label>
        <input
          type="checkbox"
          checked={onSave.isOn}
          onChange={({ target }) => {
            whatIfOf(session).replayOnSave(target.checked);
            // The session tells of the change only in the next frame, and until then React would undo the tick.
            render();
          }}
        />
        Replay on save
      </label>
      <ActionButton from={whatIfActions(session)} id="replay-address" icon={Link} />
    </span>
  );
  return (
    <Section title="On today's code" aside={aside}>
      {error && (
        <div className="note error" role="alert">
          <span>{withNames(sentence(error))}</span>
        </div>
      )}
      {onSave.isServed && <p className="compare-text dim">Watching the game's code.</p>}
      {onSave.isServed === false && (
        <div className="note warning">
          The game's server does not say when its code changes. That needs the Vite plugin.
        </div>
      )}
      <p
        className={`compare-text proof ${ghostJob.busy ? 'dim' : proof?.broken ? 'warning' : TONES[problems[0]?.status ?? 'fixed']}`}
        role="status"
      >
        {ghostJob.busy ? 'Replaying…' : proof && proofHeadline(proof)}
      </p>
      <div className={ghostJob.busy ? 'outdated' : undefined}>
        {problems.map((problem) => (
          <button
            key={problem.id}
            type="button"
            className="row problem-change"
            title={problem.finding.message}
            onClick={() => session.move((playhead) => playhead.seekTime(problem.finding.start))}
          >
            <b className={`problem-status ${TONES[problem.status]}`}>{STATUS_LABELS[problem.status]}</b>
            <span className="grow">
              {withNames(changeText(problem))} <span className="problem-scope dim">{scopeOf(problem)}</span>
            </span>
          </button>
        ))}
        {proof && <p className="compare-text dim">{withNames(fidelityLines(proof).join(' '))}</p>}
        {[
          ...blocked.map((did) => `Blocked: the game ${did}`),
          ...(pageError ? [`The page threw: ${pageError}`] : []),
        ].map((line) => (
          <p key={line} className="compare-text warning">
            {line}
          </p>
        ))}
      </div>
    </Section>
  );
}
