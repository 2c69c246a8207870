import type { ReactNode } from 'react';
import { describeAngles } from '../../../core/angles';
import { length } from '../../../core/math/vector';
import { spanAt } from '../../../core/timeline/history';
import { lengthUnit, QUANTITIES, seriesKey, unitOf } from '../../../core/timeline/series';
import { activeCamera, type CameraSample } from '../../../protocol/frame';
import type { PropertyProps } from '../../kit/series/property';
import { useKept } from '../../kit/session/kept';
import { Section, Swatch } from '../../kit/ui/controls';
import type { SectionProps } from './lines';
import { propertyLines } from './lines';

export function CameraSection({ session, frame, camera, filter }: SectionProps & { camera: CameraSample }): ReactNode {
  const { timeline, playhead } = session;
  const [showsMore, setShowsMore] = useKept('inspector lens', false);
  const unit = lengthUnit(timeline.model.space.space);
  const key = (quantity: string): string => seriesKey('camera', camera.name, quantity);
  const derived = (quantity: string): PropertyProps => {
    const value = timeline.value(key(quantity), playhead.index);
    // A line that came and went with each cut would make the list jump.
    const shown = Number.isNaN(value) ? '–' : value;
    return {
      name: QUANTITIES[quantity].label,
      value: timeline.seriesKeys.has(key(quantity)) ? shown : undefined,
      unit: unitOf(quantity, timeline.model.space.space),
      decimals: 2,
      series: [key(quantity)],
    };
  };
  const sight = timeline.history.lanes.get(`sight ${camera === activeCamera(frame) ? '' : camera.name}`);
  const angles = ['yaw', 'pitch', 'roll'].map(key);
  const states = [
    camera === activeCamera(frame) && 'active',
    camera.cut && 'cut',
    camera.blendFrom !== undefined && 'blending',
    camera.aiming && 'player aiming',
  ];
  const aside = (
    <>
      {states.map(
        (state) =>
          state && (
            <span key={state} className="badge">
              {state}
            </span>
          ),
      )}
      <Swatch color={session.color('camera', camera.name)} />
      <select
        aria-label="Camera to inspect"
        value={session.isSelected('camera', camera.name) ? camera.name : ''}
        onChange={({ target }) => session.select(target.value ? { kind: 'camera', name: target.value } : undefined)}
      >
        <option value="">{activeCamera(frame)?.name ?? 'active'}</option>
        <optgroup label="Stay on">
          {frame.cameras?.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      </select>
    </>
  );
  const pose = propertyLines('camera', filter, [
    { name: 'position', value: camera.position, unit, series: ['x', 'y', 'z'].map(key) },
  ]);
  const turn = propertyLines('camera', filter, [
    {
      name: 'yaw, pitch, roll',
      value: camera.rotation && angles.map((angle) => timeline.value(angle, playhead.index)),
      unit: '°',
      decimals: 1,
      series: angles,
    },
  ]);
  const motion = propertyLines('camera', filter, [
    ...['speed', 'acceleration', 'turnRate', 'distance', 'lag'].map(derived),
    { name: 'target', value: sight && spanAt(sight, playhead.time)?.label },
  ]);
  const more = propertyLines('camera lens', filter, [
    { name: 'rotation', value: camera.rotation, decimals: 3 },
    { name: 'desired position', value: camera.desiredPosition, unit },
    { name: 'desired rotation', value: camera.desiredRotation, decimals: 3 },
    { name: 'look-at', value: camera.lookAt, unit },
    { name: 'target name', value: camera.target },
    { name: 'field of view', value: camera.fov, unit: '°', decimals: 1, series: [key('fov')] },
    { name: 'orthographic height', value: camera.orthoHeight, unit },
    { name: 'aspect', value: camera.aspect },
    { name: 'near plane', value: camera.near, unit },
    { name: 'far plane', value: camera.far, unit },
    { name: 'shake', value: camera.shakePosition && length(camera.shakePosition), unit },
    { name: 'viewport', value: camera.viewport },
  ]);
  if ([pose, turn, motion, more].flat().length === 0) return null;
  return (
    <Section title="Camera" aside={aside}>
      {pose}
      {turn}
      {turn.length > 0 && <p className="hint convention clip">{describeAngles(timeline.model.space.space)}</p>}
      {motion}
      {filter ? (
        more
      ) : (
        <details open={showsMore} onToggle={({ currentTarget }) => setShowsMore(currentTarget.open)}>
          <summary>Lens and more</summary>
          {showsMore && more}
        </details>
      )}
    </Section>
  );
}
