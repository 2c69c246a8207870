import { SteadyIcon } from '../../kit/ui/controls';
import './outliner.css';
import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { preference, toggleIn } from '../../kit/hub/preferences';
import { viewOf } from '../../kit/scene/debug-view';
import { layerSwitches } from '../../kit/scene/layers';
import { momentOf } from '../../kit/scene/moment';
import { hiddenLayers, hiddenThings, TRAIL_CHOICES, thingKey, trailSeconds } from '../../kit/scene/settings';
import { useLiveSession } from '../../kit/session/hooks';
import { useKept } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { FoldButton, Search, Swatch } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { oneTabStop } from '../../kit/ui/one-tab-stop';
import { CommandRow } from './commands';
import { type Entry, sceneGroups } from './things';

/** A longer list is searched, not read. */
const MAX_ROWS = 100;
const UPDATE_MS = 200;

const folded = preference<string[]>('scene.folded', ['Meshes']);

function Fold<T>(props: { title: string; items: T[]; searching: boolean; row(item: T): ReactNode }): ReactNode {
  const { title, items, searching, row } = props;
  const isOpen = !folded.use().includes(title) || searching;
  if (items.length === 0) return null;
  return (
    <section ref={oneTabStop} className="scene-group" aria-label={title}>
      <FoldButton open={isOpen} onClick={() => toggleIn(folded, title)}>
        <span className="grow">{title}</span>
        <span className="scene-state">{count(items.length)}</span>
      </FoldButton>
      {isOpen && items.slice(0, MAX_ROWS).map(row)}
      {isOpen && items.length > MAX_ROWS && (
        <div className="row dim">{count(items.length - MAX_ROWS)} more: filter to find them</div>
      )}
    </section>
  );
}

function ThingRow({ session, entry, hidden }: { session: Session; entry: Entry; hidden: boolean }): ReactNode {
  const { kind, name, color, state, tone, detail } = entry;
  const selected = session.isSelected(kind, name);
  const frame = (): void => {
    session.select({ kind, name });
    viewOf(session).frame(momentOf(session), { kind, name });
  };
  // The state is beside the button and not in it, so that the button's name stays the same as the cursor moves.
  return (
    <div className={`scene-thing ${selected ? 'selected' : ''}`} data-absent={state === undefined || hidden}>
      <button
        type="button"
        className="row"
        aria-pressed={selected}
        title={`${name}${detail ? `: ${detail}` : ''}. Double-click to frame it.`}
        onClick={() => session.select(selected ? undefined : { kind, name })}
        onDoubleClick={frame}
      >
        <Swatch color={color} />
        <span className="clip">{name}</span>
      </button>
      <span className={`scene-state clip ${tone ?? ''}`}>{state}</span>
      <button
        type="button"
        role="switch"
        className="scene-eye"
        aria-checked={!hidden}
        aria-label={`Draw ${name}`}
        title={hidden ? 'Show' : 'Hide'}
        onClick={() => toggleIn(hiddenThings, thingKey(session, entry))}
      >
        <SteadyIcon icon={hidden ? EyeOff : Eye} size={12} />
      </button>
    </div>
  );
}

function TrailLength(): ReactNode {
  return (
    <select
      aria-label="Length of the trails"
      value={trailSeconds.use()}
      onChange={({ target }) => trailSeconds.set(Number(target.value))}
    >
      {TRAIL_CHOICES.map((seconds) => (
        <option key={seconds} value={seconds}>
          {seconds} s
        </option>
      ))}
    </select>
  );
}

export function OutlinerPanel(): ReactNode {
  const session = useLiveSession(UPDATE_MS);
  const [filter, setFilter] = useKept('scene filter', '');
  const [layersOff, thingsOff] = [hiddenLayers.use(), new Set(hiddenThings.use())];
  const searching = filter.trim() !== '';
  const matches = (...texts: (string | undefined)[]): boolean =>
    texts.some((text) => text?.toLowerCase().includes(filter.trim().toLowerCase()));
  const commands = session.timeline.model.commands.values().filter(({ name }) => matches(name, 'commands'));
  const groups = sceneGroups(session).map(({ title, entries }) => ({
    title,
    entries: entries.filter(({ name, kind, state }) => matches(name, title, kind === 'mesh' ? state : undefined)),
  }));
  const layers = layerSwitches().filter(({ title }) => matches(title, 'layers'));
  return (
    <>
      <div className="toolbar">
        <Search label="Filter the scene" placeholder="Filter" value={filter} onChange={setFilter} />
      </div>
      <div className="scroll scene">
        <Fold
          title="Commands"
          items={session.info.kind === 'game' ? commands : []}
          searching={searching}
          row={(command) => <CommandRow key={command.name} session={session} command={command} />}
        />
        {groups.map(({ title, entries }) => (
          <Fold
            key={title}
            title={title}
            items={entries}
            searching={searching}
            row={(entry) => (
              <ThingRow
                key={entry.name}
                session={session}
                entry={entry}
                hidden={thingsOff.has(thingKey(session, entry))}
              />
            )}
          />
        ))}
        <Fold
          title="Layers"
          items={layers}
          searching={searching}
          row={({ id, title }) => (
            <div key={id} className="row">
              <label className="grow with-unit" title={title}>
                <input type="checkbox" checked={!layersOff.includes(id)} onChange={() => toggleIn(hiddenLayers, id)} />
                <span className="clip">{title}</span>
              </label>
              {id === 'trail' && <TrailLength />}
            </div>
          )}
        />
        {layers.length === 0 && commands.length === 0 && groups.every(({ entries }) => entries.length === 0) && (
          <p className="row dim">Nothing matches.</p>
        )}
      </div>
    </>
  );
}
