import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';
import { derivedPerMeter, unitOf } from '../../../core/timeline/series';
import { type StageEffect, stageEffects } from '../../../core/timeline/stage-effects';
import { type CameraSample, followsBreak } from '../../../protocol/frame';
import { plotStages } from '../../kit/series/plots';
import { Meter } from '../../kit/series/property';
import { IconButton, Section, Swatch } from '../../kit/ui/controls';
import { fixed, matchesWords } from '../../kit/ui/format';
import { aidLines } from './aid-lines';
import type { SectionProps } from './lines';
import { WritesList, writesOf } from './writes-list';

/** A turn of one degree shifts a subject 6 m away by about as much as a move of 0.1 m, so the two can be ranked. */
const METERS_PER_DEGREE = 0.1;
const TITLE = 'Why did it move?';

/** What each stage changed in this frame, largest first. */
export function StagesSection({ session, frame, camera, filter }: SectionProps & { camera: CameraSample }): ReactNode {
  const { timeline, playhead } = session;
  const { space } = timeline.model;
  const before = camera.cut || followsBreak(frame) ? undefined : timeline.frame(playhead.index - 1);
  const lengthOf = (units: number, decimals: number): string =>
    `${fixed(space.meters(units) * derivedPerMeter(space.space), space.space.flat ? 1 : decimals)} ${unitOf('distance', space.space)}`;
  const sizeOf = ({ moved, turnedDegrees, fovDegrees }: StageEffect): number => {
    const total = space.meters(moved) + (turnedDegrees + Math.abs(fovDegrees)) * METERS_PER_DEGREE;
    // The first stage that gives a NaN is the one to look at.
    return Number.isNaN(total) ? Number.MAX_VALUE : total;
  };
  const effects = stageEffects(frame.stages, before?.stages, camera.name)
    .map((effect, order) => ({ ...effect, order, size: sizeOf(effect) }))
    .filter(({ name }) => matchesWords(`stage ${name}`, filter))
    .sort((a, b) => b.size - a.size);
  const writes = writesOf({ session, frame, filter });
  const traced = writes.length > 0 && (
    <WritesList writes={writes} isReplayed={!frame.writes} lengthOf={(units) => lengthOf(units, 3)} />
  );
  const aids = aidLines({ session, frame, filter }, camera.name);
  if (effects.length === 0) {
    if (filter && !traced && aids.length === 0) return null;
    const isReplayed = session.info.hasTape && session.second?.kind === 'what-if';
    const isTraced = (isReplayed && session.second?.frameAt(frame.time)) || timeline.model.hello?.replayed;
    return (
      <Section title={TITLE}>
        {aids}
        {traced || (
          <p className="lacking">
            {isTraced ? (
              'Nothing wrote to the camera in this frame.'
            ) : session.info.hasTape ? (
              'Press Replay to find the functions that moved it.'
            ) : (
              <>
                Report the pose after each stage: <code>camera.stage('collision', position)</code>
              </>
            )}
          </p>
        )}
      </Section>
    );
  }
  return (
    <Section
      title={TITLE}
      aside={<IconButton icon={ChartSpline} label="Plot the stages over time" onClick={plotStages} />}
    >
      {aids}
      {traced}
      <div className="row property hint">
        <span className="grow">stage</span>
        <span className="column" title="How far it holds the camera from where the stage before put it">
          offset
        </span>
        <span className="column" title="How much of the camera's move since the last frame is due to it">
          moved
        </span>
        <span className="column narrow">turned</span>
      </div>
      <ol className="plain">
        {effects.map(({ name, order, offset, moved, turnedDegrees, fovDegrees, size }) => (
          <li key={order} className={`row property ${size < 1e-4 ? 'dim' : ''}`}>
            <Meter fraction={size / Math.max(effects[0].size, 1e-3)} color={session.color('stage', name)} />
            <Swatch color={session.color('stage', name)} />
            <span className="grow clip" title={`${name}, stage ${order + 1}`}>
              {name}
              {Math.abs(fovDegrees) >= 0.005 && `, FOV ${fixed(fovDegrees)}°`}
            </span>
            <span className="column dim">{offset !== undefined && lengthOf(offset, 2)}</span>
            <span className="column">{lengthOf(moved, 3)}</span>
            <span className="column narrow">{fixed(turnedDegrees)}°</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
