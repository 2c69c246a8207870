import { WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../../core/analysis/finding';
import { countsAgainst } from '../../../core/report/verdict';
import { axisOf, canVary } from '../../../core/tuning/axis';
import { useSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { IconButton } from '../../kit/ui/controls';
import { openDialog } from '../../kit/ui/dialog';
import { withNames } from '../../kit/ui/names';
import { momentsOf, rangeFor, searchOf } from './search';
import { SearchForm } from './search-form';
import { canReplay } from './what-if';

/** That of the selected finding, or else the worst. */
export function selectedProblem(session: Session): Problem | undefined {
  const { problems = [] } = session.analysis ?? {};
  const faults = problems.filter(countsAgainst);
  const { kind, name = '' } = session.selected ?? {};
  return (kind === 'finding' && faults.find(({ findings }) => findings.includes(name))) || faults[0];
}

export function FindValuesButton({ problem }: { problem: Problem }): ReactNode {
  const session = useSession();
  return (
    canReplay(session) && (
      <IconButton
        icon={WandSparkles}
        label="Find values"
        title="Replay the play with other values of the tunables, until this problem is gone"
        showLabel
        onClick={() => askToFindValues(session, problem)}
      />
    )
  );
}

export function askToFindValues(session: Session, problem: Problem | undefined): void {
  if (!problem) return;
  const { model } = session.timeline;
  const range = rangeFor(session, problem);
  const time = momentsOf(session, problem).find(({ end }) => range && end >= range.start)?.end;
  const axes = model.tunables
    .values()
    .filter(canVary)
    .map((tunable) => axisOf(tunable, model.tunedValue(tunable.path, time) ?? tunable.value));
  const refusal = searchOf(session).isBusy
    ? 'A search is under way. Let it end, or cancel it, first.'
    : axes.length === 0
      ? 'The game has no number, switch or choice to vary. Offer some with `scope.tune`, `useTuning` or `watchGui`.'
      : `The game can replay only its last ${session.info.status?.replaySeconds} s, and this problem is older. Play until it comes again.`;
  const canSearch = range && axes.length > 0 && !searchOf(session).isBusy;
  openDialog(
    'Find values',
    canSearch ? <SearchForm {...{ session, problem, range, axes }} /> : <p>{withNames(refusal)}</p>,
  );
}
