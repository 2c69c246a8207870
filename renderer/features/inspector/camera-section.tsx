import type { ReactNode } from 'react';
import { length } from '../../../core/math/vector';
import { spanAt } from '../../../core/timeline/history';
import { lengthUnit, QUANTITIES, seriesKey } from '../../../core/timeline/series';
import { activeCamera, type CameraSample, type Frame } from '../../../protocol/frame';
import { Property } from '../../kit/series/property';
import type { Session } from '../../kit/session/session';
import { Section, Swatch } from '../../kit/ui/controls';

interface Props {
  session: Session;
  frame: Frame;
  camera: CameraSample;
}

export function CameraSection({ session, frame, camera }: Props): ReactNode {
  const { timeline, playhead } = session;
  const { unitsPerMeter } = timeline.model.space.space;
  const unit = lengthUnit(unitsPerMeter);
  const key = (quantity: string): string => seriesKey('camera', camera.name, quantity);
  const derived = (quantity: string): ReactNode => {
    const value = timeline.value(key(quantity), playhead.index);
    const { label, unit: derivedUnit } = QUANTITIES[quantity];
    // A line that came and went with each cut would make the list jump.
    return (
      timeline.seriesKeys.has(key(quantity)) && (
        <Property
          key={quantity}
          name={label}
          value={Number.isNaN(value) ? '–' : value}
          unit={derivedUnit}
          decimals={2}
          series={[key(quantity)]}
        />
      )
    );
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
  return (
    <Section title="Camera" aside={aside}>
      <Property name="position" value={camera.position} unit={unit} series={['x', 'y', 'z'].map(key)} />
      {camera.rotation && (
        <Property
          name="yaw, pitch, roll"
          value={angles.map((angle) => timeline.value(angle, playhead.index))}
          unit="°"
          decimals={1}
          series={angles}
        />
      )}
      {['speed', 'acceleration', 'turnRate', 'distance', 'lag'].map(derived)}
      <Property name="target" value={sight && spanAt(sight, playhead.time)?.label} />
      <details>
        <summary>Lens and more</summary>
        <Property name="rotation" value={camera.rotation} decimals={3} />
        <Property name="desired position" value={camera.desiredPosition} unit={unit} />
        <Property name="desired rotation" value={camera.desiredRotation} decimals={3} />
        <Property name="look-at" value={camera.lookAt} unit={unit} />
        <Property name="target name" value={camera.target} />
        <Property name="field of view" value={camera.fov} unit="°" decimals={1} series={[key('fov')]} />
        <Property name="orthographic height" value={camera.orthoHeight} unit={unit} />
        <Property name="aspect" value={camera.aspect} />
        <Property name="near plane" value={camera.near} unit={unit} />
        <Property name="far plane" value={camera.far} unit={unit} />
        <Property name="shake" value={camera.shakePosition && length(camera.shakePosition)} unit={unit} />
        <Property name="viewport" value={camera.viewport} />
      </details>
    </Section>
  );
}
