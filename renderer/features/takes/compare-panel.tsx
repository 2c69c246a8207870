import { ProofView } from './proof-view';
import './compare.css';
import { Pin, RefreshCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../../kit/actions/action-button';
import { useHub } from '../../kit/hub/connection';
import { useLiveSession } from '../../kit/session/hooks';
import { Empty } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { compareActions, compareWith } from './compare-actions';
import { comparerOf, takeChoices } from './comparer';
import { ComparisonView } from './comparison-view';
import { RatesView } from './rates-view';
import { searchOf } from './search';
import { SearchView } from './search-view';
import { SweepView } from './sweep-view';
import { usesTape, whatIfOf } from './what-if';

export function ComparePanel(): ReactNode {
  const session = useLiveSession();
  useHub(({ state }) => state?.runs.length);
  const { choice, job } = comparerOf(session);
  const { sweep, rates, check, ghostJob, studyJob } = whatIfOf(session);
  const hasProof =
    usesTape(session) && !choice && Boolean(check?.proof || ghostJob.busy || ghostJob.error || studyJob.error);
  const { asked } = searchOf(session);
  const choices = takeChoices(session);
  const actions = compareActions(session);
  const { second } = session;
  return (
    <>
      <div className="toolbar">
        <select
          className="grow"
          aria-label="Second take"
          value={choice?.id ?? ''}
          onChange={({ target }) =>
            compareWith(
              session,
              choices.find(({ id }) => id === target.value),
            )
          }
        >
          <option value="">
            {second?.kind === 'what-if' ? (hasProof ? 'The replay' : 'The what-if') : 'No second take'}
          </option>
          {choices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
        <ActionButton from={actions} id="keep-take" icon={Pin} />
        <ActionButton from={actions} id="compare-again" icon={RefreshCw} />
        <ActionButton from={actions} id="compare-end" icon={X} />
      </div>
      {job.error && (
        <div className="note error" role="alert">
          {sentence(job.error)}
        </div>
      )}
      {second || asked || sweep || rates || hasProof ? (
        <div className="scroll" aria-busy={job.busy}>
          {asked && <SearchView session={session} />}
          {sweep && <SweepView session={session} sweep={sweep} />}
          {rates && <RatesView session={session} test={rates} />}
          {hasProof && <ProofView session={session} />}
          {second && <ComparisonView session={session} take={second} />}
        </div>
      ) : (
        <Empty call={job.busy ? undefined : 'camscope diff before.mcap after.mcap'}>
          {job.busy
            ? 'Measuring…'
            : 'Choose another run above, or mark a range, pin it, and mark another. The results of a what-if show here too.'}
        </Empty>
      )}
    </>
  );
}
