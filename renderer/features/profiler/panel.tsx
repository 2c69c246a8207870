import './profiler.css';
import { Pin, PinOff, Turtle } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { create } from 'zustand';
import { preference } from '../../kit/hub/preferences';
import { trailMeasure } from '../../kit/scene/settings';
import { cameraZoneOf, chosenCameraZone } from '../../kit/series/camera-zone';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Button, Empty, IconButton } from '../../kit/ui/controls';
import { fixed, plural, rangeText } from '../../kit/ui/format';
import { CameraCost } from './camera-cost';
import { FlameChart } from './flame-chart';
import { type Measured, useProfile } from './measure';
import { OverTime } from './over-time';
import { Overhead, resolutionText } from './overhead';
import { ZoneTable } from './zone-table';

const PAGES = ['Frame', 'Zones', 'Camera cost', 'Clock and agent'] as const;

const shownPage = preference<(typeof PAGES)[number]>('profilerPage', 'Frame');
/** It outlives its run, so that two takes compare as two ranges do. */
const useBaseline = create<{ profile?: Measured; label?: string }>(() => ({}));

export function ProfilerPanel(): ReactNode {
  const session = useLiveSession(250);
  const { profile, progress } = useProfile(session);
  const page = shownPage.use();
  const baseline = useBaseline();
  const [mean, setMean] = useState(false);
  chosenCameraZone.use();
  const { history, startTime } = session.timeline;
  if (history.names('zone').length === 0) {
    return (
      <Empty call="const zone = scope.zone('camera'); zone.begin(); … zone.end();">
        Time each system with a zone. Zones nest.
      </Empty>
    );
  }
  const range = profile && rangeText(profile.range, startTime);
  const worst = profile?.update;
  return (
    <>
      <div className="toolbar">
        {PAGES.map((name) => (
          <Button key={name} aria-pressed={name === page} onClick={() => shownPage.set(name)}>
            {name}
          </Button>
        ))}
        <span className="divider" />
        {page === 'Frame' && (
          <>
            <IconButton
              icon={Turtle}
              label="Slowest frame"
              showLabel
              disabled={!worst}
              title={worst && `${fixed(worst.maxMs)} ms`}
              onClick={() => worst && session.move((head) => head.seek(worst.worstIndex))}
            />
            <label
              className="with-unit"
              title="The mean of the range shows zones that are shorter than a tick of the clock"
            >
              <input type="checkbox" checked={mean} onChange={() => setMean(!mean)} /> Mean frame
            </label>
          </>
        )}
        {page === 'Zones' &&
          (baseline.profile ? (
            <IconButton
              icon={PinOff}
              label={`Drop the baseline, ${baseline.label}`}
              showLabel
              onClick={() => useBaseline.setState({}, true)}
            />
          ) : (
            <IconButton
              icon={Pin}
              label="Keep as baseline"
              title="Then mark another range, or open another run, to compare"
              showLabel
              onClick={() => useBaseline.setState({ profile, label: `${session.info.name} ${range}` })}
            />
          ))}
        {page === 'Camera cost' && <CostChoices session={session} />}
        <span className="grow" />
        {progress !== undefined && <progress value={progress} aria-label="Measuring" />}
        {profile && (
          <span className="dim clip" data-testid="profiled">
            {range}, {plural(profile.frames, 'frame')}, clock {resolutionText(profile.clockResolutionMs)}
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

function FramePage({
  session,
  profile: { average },
  mean,
}: {
  session: Session;
  profile: Measured;
  mean: boolean;
}): ReactNode {
  const meanZones = mean ? average : undefined;
  const zones = useCallback(() => meanZones ?? session.frame?.zones ?? [], [session, meanZones]);
  return (
    <div className="profile-body">
      <OverTime session={session} systems={average.filter(({ depth }) => depth === 0).map(({ name }) => name)} />
      <FlameChart session={session} zones={zones} />
    </div>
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
