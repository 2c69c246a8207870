import './search.css';
import { type ReactNode, useState } from 'react';
import type { Problem } from '../../../core/analysis/finding';
import type { TimeRange } from '../../../core/timeline/envelope';
import type { Axis } from '../../../core/tuning/axis';
import { bearingOn } from '../../../core/tuning/bearing';
import { MOST_AXES, REPLAY_LIMITS, REPLAYS_PER_VALUE } from '../../../core/tuning/search-limits';
import { showValue } from '../../kit/edits/fields';
import { showPanel } from '../../kit/panels';
import type { Session } from '../../kit/session/session';
import { Button } from '../../kit/ui/controls';
import { closeDialog } from '../../kit/ui/dialog';
import { rangeText } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { searchOf } from './search';

/** With the ends that were typed in its row, in either order. */
function withRangeFrom(data: FormData, axis: Axis): Axis {
  const [min, max] = ['from', 'to'].map((end) => Number(data.get(`${axis.path} ${end}`))).sort((a, b) => a - b);
  return axis.choices ? axis : { ...axis, min, max };
}

export function SearchForm(props: { session: Session; problem: Problem; range: TimeRange; axes: Axis[] }): ReactNode {
  const { session, problem, range, axes } = props;
  const paths = axes.map(({ path }) => path);
  const { ranked, bearing, picked: count } = bearingOn(problem, paths);
  const [picked, setPicked] = useState(ranked.slice(0, count));
  const [fault, setFault] = useState<string>();
  const axisAt = (path: string): Axis => axes.find((axis) => axis.path === path) as Axis;
  const toggle = (path: string): void =>
    setPicked(picked.includes(path) ? picked.filter((other) => other !== path) : [...picked, path]);
  const submit = (data: FormData): void => {
    const chosen = picked.map((path) => withRangeFrom(data, axisAt(path)));
    const empty = chosen.find(({ choices, min, max }) => !choices && min === max);
    setFault(empty && `The range of ${empty.path} ends where it starts.`);
    if (empty) return;
    closeDialog();
    void searchOf(session).start(problem, chosen, range, Number(data.get('replays')));
    showPanel('compare');
  };
  const rows = (title: string, some: string[]): ReactNode =>
    some.length > 0 && (
      <fieldset>
        <legend>{title}</legend>
        {some.map((path) => (
          <AxisRow
            key={path}
            session={session}
            axis={axisAt(path)}
            isPicked={picked.includes(path)}
            isFull={picked.length === MOST_AXES}
            onToggle={() => toggle(path)}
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
      <Footer picked={picked.length} />
    </form>
  );
}

/** The replays that it suggests start again whenever the count of `picked` tunables changes. */
function Footer({ picked }: { picked: number }): ReactNode {
  return (
    <footer>
      <label className="search-replays">
        Replays at most
        <input
          key={picked}
          type="number"
          name="replays"
          required
          min={REPLAY_LIMITS.least}
          max={REPLAY_LIMITS.most}
          defaultValue={REPLAYS_PER_VALUE * Math.max(1, picked)}
        />
      </label>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" className="primary" disabled={picked === 0}>
        Search
      </Button>
    </footer>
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
