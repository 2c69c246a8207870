import { type ReactNode, useState } from 'react';
import { labelOf } from '../../../core/timeline/labels';
import type { Session } from '../session/session';
import { DialogForm, openDialog } from '../ui/dialog';
import { type Plot, putPlot } from './plots';

/** The rest are found by searching. */
const MAX_LISTED = 400;

interface Choice {
  key: string;
  name: string;
  unit: string;
}

/** Every series of the run by group, those of the active camera first. */
function groupsOf({ timeline }: Session, search = ''): [group: string, choices: Choice[]][] {
  const words = search.toLowerCase().split(/\s+/);
  const groups = new Map<string, Choice[]>([
    ['Active camera', []],
    ['Values', []],
  ]);
  let listed = 0;
  for (const key of timeline.seriesKeys) {
    const { group, name, unit } = labelOf(key, timeline.model);
    if (!words.every((word) => `${group} ${name}`.toLowerCase().includes(word)) || listed++ >= MAX_LISTED) continue;
    groups.set(group, [...(groups.get(group) ?? []), { key, name, unit }]);
  }
  return [...groups].filter(([, choices]) => choices.length > 0);
}

/** The options of a `select` of one series. */
export function SeriesOptions({ session }: { session: Session }): ReactNode {
  return groupsOf(session).map(([group, choices]) => (
    <optgroup key={group} label={group}>
      {choices.map(({ key, name, unit }) => (
        <option key={key} value={key}>
          {group}: {name}
          {unit && ` (${unit})`}
        </option>
      ))}
    </optgroup>
  ));
}

function Picker({ session, plot }: { session: Session; plot: Plot }): ReactNode {
  const [search, setSearch] = useState('');
  const [series, setSeries] = useState(plot.series);
  const toggle = (key: string): void =>
    setSeries(series.includes(key) ? series.filter((other) => other !== key) : [...series, key]);
  const submit = (data: FormData): void => {
    if (series.length > 0) putPlot({ ...plot, series, against: String(data.get('against')) || undefined });
  };
  return (
    <DialogForm action="Plot" onSubmit={submit}>
      <input
        className="picker-search"
        type="search"
        aria-label="Search the series"
        placeholder="Search"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <div className="picker">
        {groupsOf(session, search).map(([group, choices]) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            {choices.map(({ key, name, unit }) => (
              <label key={key} className="row" title={name}>
                <input
                  type="checkbox"
                  aria-label={`${group}: ${name}`}
                  checked={series.includes(key)}
                  onChange={() => toggle(key)}
                />
                <span className="clip">{name}</span>
                <span className="dim">{unit}</span>
              </label>
            ))}
          </fieldset>
        ))}
      </div>
      <label className="field">
        Against
        <select name="against" defaultValue={plot.against ?? ''}>
          <option value="">Time</option>
          <SeriesOptions session={session} />
        </select>
      </label>
    </DialogForm>
  );
}

export function editPlot(session: Session, plot: Plot): void {
  openDialog('What to plot', <Picker session={session} plot={plot} />);
}
