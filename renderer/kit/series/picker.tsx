import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Fragment, useRef, useState } from 'react';
import { entry } from '../../../core/maps';
import type { SeriesLabel } from '../../../core/timeline/labels';
import { labelOf } from '../../../core/timeline/labels';
import type { Session } from '../session/session';
import { Button, Search } from '../ui/controls';
import { count, matchesWords } from '../ui/format';
import { oneTabStop } from '../ui/one-tab-stop';
import './series.css';

/** More are listed as the list is scrolled. */
const LISTED_AT_A_TIME = 200;
const FIRST_GROUPS = ['Active camera', 'Values'];

type Choice = SeriesLabel & { key: string };

/** By group, those of the active camera first. One that is chosen is listed even if this run lacks it. */
function choicesOf({ timeline }: Session, chosen: string[]): Choice[] {
  const groups = new Map<string, Choice[]>(FIRST_GROUPS.map((group) => [group, []]));
  for (const key of new Set([...timeline.seriesKeys, ...chosen])) {
    const label = labelOf(key, timeline.model);
    entry(groups, label.group, () => []).push({ ...label, key });
  }
  return [...groups.values()].flat();
}

interface PickerProps {
  session: Session;
  /** Names its search field. */
  label: string;
  chosen: string[];
  onPick(key: string): void;
}

/** Every series of a run, to search and to tick. */
export function SeriesPicker({ session, label, chosen, onPick }: PickerProps): ReactNode {
  const [all] = useState(() => choicesOf(session, chosen));
  const [{ search, limit }, setList] = useState({ search: '', limit: LISTED_AT_A_TIME });
  const found = all.filter(({ group, name }) => matchesWords(`${group} ${name}`, search));
  const listed = found.slice(0, limit);
  const listMore = (): void => setList({ search, limit: limit + LISTED_AT_A_TIME });
  return (
    <div className="picker">
      <Search label={label} value={search} onChange={(text) => setList({ search: text, limit: LISTED_AT_A_TIME })} />
      <div
        ref={oneTabStop}
        className="choices"
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) =>
          found.length > limit && scrollTop + 2 * clientHeight > scrollHeight && listMore()
        }
      >
        {listed.map(({ key, group, name, unit }, i) => (
          <Fragment key={key}>
            {group !== listed[i - 1]?.group && <h3 className="clip">{group}</h3>}
            <label className="row" title={name}>
              <input
                type="checkbox"
                aria-label={`${group}: ${name}`}
                checked={chosen.includes(key)}
                onChange={() => onPick(key)}
              />
              <span className="clip">{name}</span>
              <span className="dim">{unit}</span>
            </label>
          </Fragment>
        ))}
        {found.length > limit && <Button onClick={listMore}>Show more of {count(found.length)}</Button>}
        {found.length === 0 && <p>No series matches.</p>}
      </div>
    </div>
  );
}

interface FieldProps {
  session: Session;
  label: string;
  series: string | undefined;
  onChoose(key: string): void;
  /** With this there may be no series, and it is what that is called. */
  none?: { name: string; onChoose(): void };
}

/** A field of a dialog that holds one series. It opens the picker below itself. */
export function SeriesField({ session, label, series, onChoose, none }: FieldProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const shown = series === undefined ? undefined : labelOf(series, session.timeline.model);
  const pick = (key: string): void => {
    onChoose(key);
    setOpen(false);
    opener.current?.focus();
  };
  return (
    <>
      <div className="field">
        {label}
        <span className="with-unit">
          <Button
            ref={opener}
            className="series-field"
            aria-label={label}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <span className="grow clip">
              {shown ? `${shown.group}: ${shown.name}` : none?.name} <span className="dim">{shown?.unit}</span>
            </span>
            <ChevronDown size={13} aria-hidden />
          </Button>
          {none && shown && <Button onClick={none.onChoose}>{none.name}</Button>}
        </span>
      </div>
      {isOpen && (
        <SeriesPicker session={session} label={`Search for: ${label}`} chosen={series ? [series] : []} onPick={pick} />
      )}
    </>
  );
}
