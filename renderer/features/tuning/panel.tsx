import './tuning.css';
import { ArrowLeftRight, Crosshair, ListRestart, Plus, Redo2, Save, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { sameValue } from '../../../core/same-value';
import { valueAt } from '../../../core/tuning/values';
import { type Action, perform } from '../../kit/actions/action';
import { ActionButton } from '../../kit/actions/action-button';
import { canEdit, outcomeOf, shownValue } from '../../kit/edits/edits';
import { showValue } from '../../kit/edits/fields';
import { preference, toggleIn } from '../../kit/hub/preferences';
import { useLiveSession } from '../../kit/session/hooks';
import { useKept } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { Button, Empty, FoldButton, Search, Section } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { activeCameraOnly, tuningActions } from './actions';
import { labelOf, visibleGroups } from './groups';
import { TunableRow } from './row';

const foldedGroups = preference<string[]>('foldedTuningGroups', []);

export function TuningPanel(): ReactNode {
  const session = useLiveSession();
  const [search, setSearch] = useKept('tuning search', '');
  const cameraOnly = activeCameraOnly.use();
  if (session.timeline.model.tunables.size === 0) {
    return (
      <Empty call="scope.tune('follow', settings, { distance: { min: 1, max: 20 } })">
        This run has nothing to tune.
      </Empty>
    );
  }
  const actions = tuningActions(session);
  const inherited = actions.find(({ id }) => id === 'drop-inherited');
  const { tuning } = session.info;
  return (
    <>
      <div className="toolbar tuning-tools">
        <Search label="Search the tunables" value={search} onChange={setSearch} />
        <ActionButton from={actions} id="undo" icon={Undo2} label="Undo" />
        <ActionButton from={actions} id="redo" icon={Redo2} label="Redo" />
        <ActionButton from={actions} id="revert-all" icon={ListRestart} />
        <span className="save-tuning">
          <ActionButton from={actions} id="save-tuning" icon={Save} showLabel />
        </span>
      </div>
      {inherited?.enabled && (
        <div className="note" role="status">
          <span className="grow" title={Object.keys(tuning?.inherited ?? {}).join('\n')}>
            {counted(Object.keys(tuning?.inherited ?? {}).length, 'edit')} applied again
          </span>
          <Button onClick={() => perform(inherited)}>Drop</Button>
        </div>
      )}
      {tuning && tuning.lent.length > 0 && (
        <div className="note warning" role="status">
          <span className="grow" title={tuning.lent.join('\n')}>
            The game does not load {counted(tuning.lent.length, 'saved value')}, so a release would go without.
          </span>
          <Button onClick={() => perform(actions.find(({ id }) => id === 'ship-tuning'))}>Ship…</Button>
        </div>
      )}
      {tuning?.file.failure && <div className="note error">{sentence(tuning.file.failure)}</div>}
      <div className="scroll">
        <Groups session={session} search={search} cameraOnly={cameraOnly} />
        <Strays session={session} />
      </div>
      <Footer session={session} actions={actions} />
    </>
  );
}

function Groups({ session, search, cameraOnly }: { session: Session; search: string; cameraOnly: boolean }): ReactNode {
  const folded = foldedGroups.use();
  const editable = canEdit(session);
  const toSave = session.info.tuning?.toSave ?? {};
  const byGame = (path: string): boolean => {
    const last = editable ? session.timeline.model.changesOf(path).at(-1) : undefined;
    // Loading the tuning file is the game's doing too, but no news.
    return last !== undefined && last.id === undefined && !last.edited && !sameValue(last.value, valueAt(toSave, path));
  };
  const groups = visibleGroups(session, search, cameraOnly);
  if (groups.length === 0) return <Empty>No tunable matches.</Empty>;
  return groups.map(({ name, tunables }) => {
    const open = search !== '' || !folded.includes(name);
    return (
      <div key={name} className="section">
        <FoldButton open={open} onClick={() => toggleIn(foldedGroups, name)}>
          <span className="clip">{name || 'general'}</span>
        </FoldButton>
        {open &&
          tunables.map((tunable) => (
            <TunableRow
              key={tunable.path}
              tunable={tunable}
              label={labelOf(tunable.path)}
              value={shownValue(session, tunable.path)}
              outcome={outcomeOf(session, tunable.path)}
              editable={editable}
              unsaved={session.info.tuning?.unsaved.includes(tunable.path) === true}
              filed={valueAt(session.info.tuning?.filed ?? {}, tunable.path)}
              toSave={valueAt(toSave, tunable.path)}
              clashes={session.info.tuning?.clashing.includes(tunable.path) === true}
              byGame={byGame(tunable.path)}
            />
          ))}
      </div>
    );
  });
}

/** Entries of the tuning file, and edits, for which this run has no tunable. */
function Strays({ session: { info, timeline } }: { session: Session }): ReactNode {
  const strays = Object.entries(info.tuning?.toSave ?? {}).filter(([path]) => !timeline.model.tunables.has(path));
  if (strays.length === 0) return null;
  return (
    <Section title="Not in this game" aside="kept in the file">
      {strays.map(([path, value]) => (
        <div key={path} className="row dim">
          <span className="grow clip">{path}</span>
          <span className="clip">{showValue(value)}</span>
        </div>
      ))}
    </Section>
  );
}

function Footer({ session, actions }: { session: Session; actions: Action[] }): ReactNode {
  const { tuning } = session.info;
  const presets = actions.filter(({ id }) => id.startsWith('preset-'));
  const unsaved = tuning?.unsaved ?? [];
  return (
    <div className="toolbar below">
      {canEdit(session) ? (
        <>
          <select
            className="presets"
            aria-label="Preset"
            value={presets.find(({ checked }) => checked)?.id ?? ''}
            onChange={({ target }) => perform(presets.find(({ id }) => id === target.value))}
          >
            <option value="" disabled>
              No preset
            </option>
            {presets.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
          <ActionButton from={actions} id="new-preset" icon={Plus} />
          <ActionButton from={actions} id="flip" icon={ArrowLeftRight} />
        </>
      ) : (
        <span className="dim clip" title="No game is connected, so these cannot be edited">
          Values at the cursor
        </span>
      )}
      <ActionButton from={actions} id="tune-active-camera" icon={Crosshair} />
      <span className="grow" />
      {tuning && (
        <span className={unsaved.length > 0 ? 'unsaved' : 'dim'} title={[tuning.file.path, ...unsaved].join('\n')}>
          {unsaved.length > 0 ? `${unsaved.length} unsaved` : 'Nothing unsaved'}
        </span>
      )}
    </div>
  );
}
