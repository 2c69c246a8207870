import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';
import { type StageChange, stageChanges } from '../../core/timeline/stages';
import type { CameraSample, Frame } from '../../protocol/frame';
import { plotStages } from '../plots/store';
import type { Session } from '../session/session';
import { IconButton, Section, Swatch } from '../ui/controls';
import { fixed } from '../ui/format';
import { Meter } from './property';

/** A turn of one degree shifts a subject 6 m away by about as much as a move of 0.1 m, so the two can be ranked. */
const METERS_PER_DEGREE = 0.1;

/** What each stage changed in this frame, largest first. */
export function StagesSection({
  session,
  frame,
  camera,
}: {
  session: Session;
  frame: Frame;
  camera: CameraSample;
}): ReactNode {
  const { timeline, playhead } = session;
  const { space } = timeline.notes;
  const before =
    camera.cut || frame.dropped
      ? undefined
      : timeline.frame(playhead.index - 1)?.cameras?.find(({ name }) => name === camera.name);
  const size = ({ moved, turnedDegrees, fovDegrees }: StageChange): number => {
    const total = space.meters(moved) + (turnedDegrees + Math.abs(fovDegrees)) * METERS_PER_DEGREE;
    // The stage that made a NaN is the one to look at.
    return Number.isNaN(total) ? Number.MAX_VALUE : total;
  };
  const changes = stageChanges(frame, camera, before)
    .map((change, order) => ({ ...change, order, size: size(change) }))
    .sort((a, b) => b.size - a.size);
  if (changes.length === 0) {
    return (
      <Section title="Why did it move?">
        <p className="lacking">
          Report the pose after each stage: <code>camera.stage('collision', position)</code>
        </p>
      </Section>
    );
  }
  return (
    <Section
      title="Why did it move?"
      aside={<IconButton icon={ChartSpline} label="Plot the stages over time" onClick={plotStages} />}
    >
      <ol className="plain">
        {changes.map(({ name, order, moved, turnedDegrees, fovDegrees, size: amount }) => (
          <li key={order} className={`row property ${amount < 1e-4 ? 'dim' : ''}`}>
            <Meter fraction={amount / Math.max(changes[0].size, 1e-3)} color={session.color('stage', name)} />
            <Swatch color={session.color('stage', name)} />
            <span className="grow clip" title={`Stage ${order + 1} of ${changes.length}`}>
              {name}
            </span>
            {Math.abs(fovDegrees) >= 0.005 && <span>FOV {fixed(fovDegrees)}°</span>}
            <span className="column">{fixed(space.meters(moved), 3)} m</span>
            <span className="column narrow">{fixed(turnedDegrees)}°</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
