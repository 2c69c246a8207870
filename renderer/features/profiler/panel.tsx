import { createStore, type StoreApi, useStore } from 'zustand';
import { ActionButton } from '../../kit/actions/action-button';
import { useKept } from '../../kit/session/kept';
import { memoryOfWindow } from '../../kit/session/memory';
import { profilerActions } from './actions';
import { FramePage } from './frame-page';
import './profiler.css';
import { Pin, PinOff, Turtle } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { preference } from '../../kit/hub/preferences';
import { trailMeasure } from '../../kit/scene/settings';
import { cameraZoneOf, chosenCameraZone } from '../../kit/series/camera-zone';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Button, IconButton } from '../../kit/ui/controls';
import { rangeText } from '../../kit/ui/format';
import { CameraCost } from './camera-cost';
import { type Measured, useProfile } from './measure';
import { Overhead, resolutionText } from './overhead';
import { ZoneTable } from './zone-table';

const PAGES = ['Frame', 'Zones', 'Camera cost', 'Clock and agent'] as const;

const ZONE_PAGES = ['Zones', 'Camera cost'];
const shownPage = preference<(typeof PAGES)[number]>('profilerPage', 'Frame');
/** It outlives its run, so that two takes compare as two ranges do. */
const baselineStore = (): StoreApi<{ profile?: Measured; label?: string }> =>
  memoryOfWindow().part('baseline', () => createStore(() => ({})));

export function ProfilerPanel(): ReactNode {
  const session = useLiveSession(250);
  const { profile, progress } = useProfile(session);
  const baseline = useStore(baselineStore());
  const [mean, setMean] = useKept('mean frame', false);
  chosenCameraZone.use();
  const { history, startTime } = session.timeline;
  const hasZones = history.names('zone').length > 0;
  const pages = PAGES.filter((name) => hasZones || !ZONE_PAGES.includes(name));
  const chosenPage = shownPage.use();
  const page = pages.includes(chosenPage) ? chosenPage : 'Frame';
  const range = profile && rangeText(profile.range, startTime);
  return (
    <>
      <div className="toolbar">
        {pages.map((name) => (
          <Button key={name} aria-pressed={name === page} onClick={() => shownPage.set(name)}>
            {name}
          </Button>
        ))}
        <span className="divider" />
        {page === 'Frame' && (
          <>
            <ActionButton from={profilerActions(session)} id="slowest-frame" icon={Turtle} showLabel />
            {hasZones && (
              <label
                className="with-unit"
                title="The mean of the range shows zones that are shorter than a tick of the clock"
              >
                <input type="checkbox" checked={mean} onChange={() => setMean(!mean)} /> Mean frame
              </label>
            )}
          </>
        )}
        {page === 'Zones' &&
          (baseline.profile ? (
            <IconButton
              icon={PinOff}
              label={`Drop the baseline, ${baseline.label}`}
              showLabel
              onClick={() => baselineStore().setState({}, true)}
            />
          ) : (
            <IconButton
              icon={Pin}
              label="Keep as baseline"
              title="Then mark another range, or open another run, to compare"
              showLabel
              onClick={() => baselineStore().setState({ profile, label: `${session.info.name} ${range}` })}
            />
          ))}
        {page === 'Camera cost' && <CostChoices session={session} />}
        <span className="grow" />
        {progress !== undefined && <progress value={progress} aria-label="Measuring" />}
        {profile && (
          <span className="dim clip" data-testid="profiled">
            {session.playhead.selection ? 'Marked' : 'In view'}: {range}, {counted(profile.frames, 'frame')}, clock{' '}
            {resolutionText(profile.clockResolutionMs)}
          </span>
        )}
      </div>
      {profile && page === 'Frame' && <FramePage session={session} profile={profile} mean={mean} />}
      {profile && page === 'Zones' && <ZoneTable session={session} profile={profile} baseline={baseline.profile} />}
      {profile && page === 'Camera cost' && <CameraCost session={session} profile={profile} />}
      {profile && page === 'Clock and agent' && <Overhead profile={profile} />}
    </>
  );
}

function CostChoices({ session }: { session: Session }): ReactNode {
  const onTrail = trailMeasure.use() === 'cost';
  return (
    <>
      <label className="with-unit dim">
        Camera time is the zone
        <select value={cameraZoneOf(session) ?? ''} onChange={({ target }) => chosenCameraZone.set(target.value)}>
          <option value="" disabled />
          {session.timeline.history.names('zone').map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label className="with-unit" title="Shows where in the level the camera is expensive">
        <input type="checkbox" checked={onTrail} onChange={() => trailMeasure.set(onTrail ? 'speed' : 'cost')} /> Colour
        the trail by it
      </label>
    </>
  );
}
