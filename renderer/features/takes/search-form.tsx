import './search.css';
import { WandSparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Problem } from '../../../core/analysis/finding';
import { countsAgainst } from '../../../core/report/verdict';
import type { TimeRange } from '../../../core/timeline/envelope';
import { type Axis, axisOf, canVary } from '../../../core/tuning/axis';
import { bearingOn } from '../../../core/tuning/bearing';
import { MOST_AXES, REPLAY_LIMITS, REPLAYS_PER_VALUE } from '../../../core/tuning/search-limits';
import { showValue } from '../../kit/edits/fields';
import { showPanel } from '../../kit/panels';
import { useSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Button, IconButton } from '../../kit/ui/controls';
import { closeDialog, openDialog } from '../../kit/ui/dialog';
import { rangeText } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { momentsOf, rangeFor, searchOf } from './search';
import { canReplay } from './what-if';

/** That of the selected finding, or else the worst. */
export function selectedProblem(session: Session): Problem | undefined {
  const { problems = [] } = session.analysis ?? {};
  const counted = problems.filter(countsAgainst);
  const { kind, name = '' } = session.selected ?? {};
  return (kind === 'finding' && counted.find(({ findings }) => findings.includes(name))) || counted[0];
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

function SearchForm(props: { session: Session; problem: Problem; range: TimeRange; axes: Axis[] }): ReactNode {
  const { session, problem, range, axes } = props;
  const {
    ranked,
    bearing,
    picked: count,
  } = bearingOn(
    problem,
    axes.map(({ path }) => path),
  );
  const [picked, setPicked] = useState(ranked.slice(0, count));
  const [fault, setFault] = useState<string>();
  const axisAt = (path: string): Axis => axes.find((axis) => axis.path === path) as Axis;
  const submit = (data: FormData): void => {
    const chosen = picked.map(axisAt).map((axis) => {
      const [min, max] = ['from', 'to'].map((end) => Number(data.get(`${axis.path} ${end}`))).sort((a, b) => a - b);
      return axis.choices ? axis : { ...axis, min, max };
    });
    const empty = chosen.find(({ choices, min, max }) => !choices && min === max);
    setFault(empty && `The range of ${empty.path} ends where it starts.`);
    if (empty) return;
    closeDialog();
    void searchOf(session).start(problem, chosen, range, Number(data.get('replays')));
    showPanel('compare');
  };
  const rows = (title: string, paths: string[]): ReactNode =>
    paths.length > 0 && (
      <fieldset>
        <legend>{title}</legend>
        {paths.map((path) => (
          <AxisRow
            key={path}
            session={session}
            axis={axisAt(path)}
            isPicked={picked.includes(path)}
            isFull={picked.length === MOST_AXES}
            onToggle={() =>
              setPicked(picked.includes(path) ? picked.filter((other) => other !== path) : [...picked, path])
            }
          />
        ))}
      </fieldset>
    );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      <p className="search-problem">{withNames(problem.message)}</p>
      <p>
        Pick the tunables to vary. The play is replayed with other values of them, over{' '}
        {rangeText(range, session.timeline.startTime)}. The running game keeps its own.
      </p>
      <div className="search-axes">
        {rows('These may bear on it', ranked.slice(0, bearing))}
        {rows(bearing > 0 ? 'Others' : "No tunable's name suggests that it bears on this", ranked.slice(bearing))}
      </div>
      {fault && (
        <p className="error" role="alert">
          {fault}
        </p>
      )}
      <footer>
        <label className="search-replays">
          Replays at most
          <input
            key={picked.length}
            type="number"
            name="replays"
            required
            min={REPLAY_LIMITS.least}
            max={REPLAY_LIMITS.most}
            defaultValue={REPLAYS_PER_VALUE * Math.max(1, picked.length)}
          />
        </label>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button type="submit" className="primary" disabled={picked.length === 0}>
          Search
        </Button>
      </footer>
    </form>
  );
}

function AxisRow(props: {
  session: Session;
  axis: Axis;
  isPicked: boolean;
  isFull: boolean;
  onToggle(): void;
}): ReactNode {
  const { session, axis, isPicked, isFull, onToggle } = props;
  const { path, present, choices } = axis;
  const { min, max, unit = '' } = session.timeline.model.tunables.get(path) ?? {};
  const end = (name: string, value: number | undefined): ReactNode => (
    <input
      type="number"
      step="any"
      required
      name={`${path} ${name}`}
      aria-label={`${path} ${name}`}
      defaultValue={value}
      {...{ min, max }}
    />
  );
  return (
    <div className="search-axis">
      <label title={path}>
        <input type="checkbox" checked={isPicked} disabled={isFull && !isPicked} onChange={onToggle} />
        <span className="clip">{path}</span>
      </label>
      <span className="dim clip" title="The value that it was played with">
        {showValue(present)} {unit}
      </span>
      {isPicked && choices && <span className="dim every">every choice</span>}
      {isPicked && !choices && (
        <>
          {end('from', axis.min)}
          <span className="dim">to</span>
          {end('to', axis.max)}
        </>
      )}
    </div>
  );
}
