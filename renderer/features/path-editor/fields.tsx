import type { ReactNode } from 'react';
import type { Angles } from '../../../core/angles';
import { describeAngles } from '../../../core/angles';
import { rounded, tidyParts, tidyPoint } from '../../../core/editing/drag';
import { aimAtTarget, changeKey, fromAngles, usableFov } from '../../../core/editing/keys';
import { isTimed, retimeKey, timed, untimed } from '../../../core/editing/timing';
import { clamp } from '../../../core/math/scalar';
import { lengthUnit } from '../../../core/timeline/series';
import {
  AIMS,
  breakdownOf,
  type CameraKey,
  type CameraPathData,
  CURVE_KINDS,
  EASINGS,
  ORIENTATION_KINDS,
} from '../../../protocol/camera-path';
import type { Vec3 } from '../../../protocol/frame';
import { NumberField } from '../../kit/edits/fields';
import { complain } from '../../kit/ui/toasts';
import { commit, type Draft, draftOf } from './store';
import { surveyOf } from './survey';

const SHAPING = ['tension', 'continuity', 'bias'] as const;
const PACES = ['even speed', 'timed keys'] as const;
const ANGLES = ['yaw', 'pitch', 'roll'] as const;

/** The panel renders a few times a second, so a change is made to the path as it is now, not as it was drawn. */
function change(draft: Draft, label: string, make: (data: CameraPathData) => CameraPathData): void {
  try {
    void commit(draft, make((draftOf(draft.session, draft.name) ?? draft).data), label);
  } catch (error) {
    complain(error);
  }
}

function Line(props: { label: string; unit?: string; title?: string; children: ReactNode }): ReactNode {
  const { label, unit, title, children } = props;
  return (
    <div className="path-line" title={title}>
      <span className="dim clip">{label}</span>
      {children}
      {unit && <span className="hint">{unit}</span>}
    </div>
  );
}

/** A field that was left empty keeps its value. */
export function Figure(props: {
  name: string;
  value: number;
  step?: number;
  onCommit(value: number): void;
}): ReactNode {
  const { name, value, step, onCommit } = props;
  return (
    <NumberField
      name={name}
      value={value}
      limits={{ step }}
      onCommit={(typed) => Number.isFinite(typed) && onCommit(typed)}
    />
  );
}

function Point({
  name,
  value,
  onCommit,
}: {
  name: string;
  value: Vec3;
  onCommit(axis: number, value: number): void;
}): ReactNode {
  return [...'xyz'].map((axis, i) => (
    <Figure key={axis} name={`${name} ${axis}`} value={value[i]} onCommit={(typed) => onCommit(i, typed)} />
  ));
}

const withPart = (point: Vec3, axis: number, value: number): Vec3 =>
  point.map((old, i) => (i === axis ? value : old)) as Vec3;

function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  among: readonly Value[];
  onChoose(value: Value): void;
}): ReactNode {
  const { label, value, among, onChoose } = props;
  return (
    <Line label={label}>
      <select
        aria-label={`Path ${label.toLowerCase()}`}
        value={value}
        onChange={({ target }) => onChoose(among[target.selectedIndex])}
      >
        {among.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </Line>
  );
}

export function PathFields({ draft }: { draft: Draft }): ReactNode {
  const {
    duration,
    curve = 'catmull-rom',
    orientation = 'squad',
    easing = 'linear',
    aim = 'keys',
    target,
  } = draft.data;
  const { space } = draft.session.timeline.model;
  const set = <Field extends keyof CameraPathData>(field: Field, value: CameraPathData[Field]): void =>
    change(draft, `the path’s ${field}`, (data) => ({ ...data, [field]: value }));
  return (
    <>
      <Line label="Duration" unit="s">
        <Figure name="Path duration" value={duration} onCommit={(value) => set('duration', Math.max(0, value))} />
      </Line>
      <Choice label="Curve" value={curve} among={CURVE_KINDS} onChoose={(value) => set('curve', value)} />
      {curve === 'kochanek-bartels' &&
        SHAPING.map((field) => (
          <Line key={field} label={field}>
            <Figure
              name={`Path ${field}`}
              value={draft.data[field] ?? 0}
              onCommit={(value) => set(field, clamp(value, -1, 1))}
            />
          </Line>
        ))}
      <Choice
        label="Pace"
        value={isTimed(draft.data) ? 'timed keys' : 'even speed'}
        among={PACES}
        onChoose={(value) => change(draft, 'the path’s pace', value === 'timed keys' ? timed : untimed)}
      />
      <Choice label="Easing" value={easing} among={EASINGS} onChoose={(value) => set('easing', value)} />
      {!(aim === 'target' && target) && (
        <Choice
          label="Orientation"
          value={orientation}
          among={ORIENTATION_KINDS}
          onChoose={(value) => set('orientation', value)}
        />
      )}
      <Choice
        label="Aim"
        value={aim}
        among={AIMS}
        onChoose={(value) =>
          value === 'keys' ? set('aim', value) : change(draft, 'the path’s aim', (data) => aimAtTarget(data, space))
        }
      />
      {aim === 'target' && target && (
        <Line label="Target">
          <Point
            name="Path target"
            value={target}
            onCommit={(axis, value) =>
              change(draft, 'the path’s target', (data) => ({
                ...data,
                target: withPart(data.target ?? target, axis, value),
              }))
            }
          />
        </Line>
      )}
    </>
  );
}

export function KeyFields({ draft, index }: { draft: Draft; index: number }): ReactNode {
  const { space } = draft.session.timeline.model;
  const key = draft.data.keys[index];
  const anglesAt = ({ rotation }: CameraKey): Angles => space.gameAngles(space.cameraRotation(rotation));
  const set = (make: (old: CameraKey) => Partial<CameraKey>): void =>
    change(draft, `the change of key ${index + 1}`, (data) => changeKey(data, index, make(data.keys[index] ?? key)));
  return (
    <>
      <Line label="Position" unit={lengthUnit(space.space)}>
        <Point
          name="Key"
          value={tidyPoint(key.position, space)}
          onCommit={(axis, value) => set((old) => ({ position: withPart(old.position, axis, value) }))}
        />
      </Line>
      {draft.data.aim === 'target' && draft.data.target ? (
        <Line label="Rotation">
          <span className="hint grow">faces the target</span>
        </Line>
      ) : (
        <Line label="Yaw, pitch, roll" unit="°" title={describeAngles(space.space)}>
          {ANGLES.map((angle) => (
            <Figure
              key={angle}
              name={`Key ${angle}`}
              value={rounded(anglesAt(key)[angle], 2)}
              step={1}
              onCommit={(value) =>
                set((old) => ({
                  rotation: tidyParts(
                    space.toGameCameraRotation(fromAngles(space.flipAngles({ ...anglesAt(old), [angle]: value }))),
                  ),
                }))
              }
            />
          ))}
        </Line>
      )}
      <Line label="FOV" unit="°">
        <Figure
          name="Key FOV"
          value={rounded(key.fov, 2)}
          step={1}
          onCommit={(value) => set(() => ({ fov: usableFov(value) }))}
        />
      </Line>
      {isTimed(draft.data) && index > 0 && index < draft.data.keys.length - 1 && (
        <Line label="Time" unit="s">
          <Figure
            name="Key time"
            value={rounded(surveyOf(draft).keyTimes[index], 3)}
            onCommit={(value) => change(draft, `the time of key ${index + 1}`, (data) => retimeKey(data, index, value))}
          />
        </Line>
      )}
      {breakdownOf(draft.data, index) && <p className="hint">A breakdown: it bends only the path beside it.</p>}
    </>
  );
}
