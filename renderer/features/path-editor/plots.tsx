import { type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { rounded } from '../../../core/editing/drag';
import { changeKey, usableFov } from '../../../core/editing/keys';
import type { PathSample } from '../../../core/editing/survey';
import { clamp } from '../../../core/math/scalar';
import { lengthUnit } from '../../../core/timeline/series';
import { beginDrag, canEdit, type Drag } from '../../kit/edits/edits';
import { roundUp } from '../../kit/scene/units';
import { fixed } from '../../kit/ui/format';
import { type Draft, previewAt, useEditor } from './store';
import { chooseKey, clipsOf, surveyOf } from './survey';

/** Room above and below the keys, to drag them into. */
const FOV_MARGIN_DEGREES = 10;
/** So that a camera that stands still is not plotted by its rounding. */
const LEAST_TOP_METERS_PER_SECOND = 0.1;

type Range = [low: number, high: number];

const percent = (share: number): string => `${100 * share}%`;
const shareOf = ({ data }: Draft, seconds: number): number => clamp(seconds / data.duration || 0, 0, 1);

interface PlotProps {
  draft: Draft;
  title: string;
  unit: string;
  read(sample: PathSample): number;
  /** Without one, from nothing to a round number above the greatest value, and above `leastTop`. */
  range?: Range;
  leastTop?: number;
  children?: ReactNode;
}

function Reading({ draft, values, unit }: { draft: Draft; values: number[]; unit: string }): ReactNode {
  const share = shareOf(draft, useEditor(draft.session).seconds);
  return `${fixed(values[Math.round(share * (values.length - 1))], 1)}${unit}`;
}

function Plot({ draft, title, unit, read, range, leastTop = 1, children }: PlotProps): ReactNode {
  const values = surveyOf(draft).samples.map(read);
  const [low, high] = range ?? [0, roundUp(Math.max(leastTop, ...values))];
  const points = values.map((value, i) => `${i},${fixed((high - value) / (high - low), 4)}`).join(' ');
  return (
    <div className="path-plot">
      <div className="path-trace">
        <svg
          viewBox={`0 0 ${values.length - 1} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${title} over time`}
        >
          <polyline points={points} />
        </svg>
        {children}
      </div>
      <span className="title" data-testid={`path-${title.toLowerCase()}`}>
        <span className="dim">{title}</span> <Reading draft={draft} values={values} unit={unit} />
      </span>
      <span className="top hint">{range ? `${low} to ${high}${unit}` : `${high}${unit}`}</span>
    </div>
  );
}

/** Each key is a dot, which is dragged up and down. The scale holds still meanwhile. */
function FovPlot({ draft }: { draft: Draft }): ReactNode {
  const { session, name, data } = draft;
  const [frozen, setFrozen] = useState<Range>();
  const grip = useRef<{ y: number; fov: number; degreesPerPixel: number; drag?: Drag }>(undefined);
  const fovs = data.keys.map(({ fov }) => fov);
  const [low, high] = frozen ?? [
    Math.max(0, Math.floor(Math.min(...fovs) - FOV_MARGIN_DEGREES)),
    Math.ceil(Math.max(...fovs) + FOV_MARGIN_DEGREES),
  ];
  const press = (event: PointerEvent<HTMLElement>, index: number): void => {
    event.stopPropagation();
    if (!canEdit(session)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const pixels = event.currentTarget.parentElement?.clientHeight || 1;
    grip.current = { y: event.clientY, fov: fovs[index], degreesPerPixel: (high - low) / pixels };
    setFrozen([low, high]);
  };
  const move = ({ clientY }: PointerEvent, index: number): void => {
    const held = grip.current;
    if (!held || (!held.drag && clientY === held.y)) return;
    held.drag ??= beginDrag(session, `the FOV of key ${index + 1}`);
    const fov = usableFov(rounded(held.fov + (held.y - clientY) * held.degreesPerPixel, 1));
    held.drag.set(name, changeKey(data, index, { fov }));
  };
  const release = (): void => {
    void grip.current?.drag?.end();
    grip.current = undefined;
    setFrozen(undefined);
  };
  const { keyTimes } = surveyOf(draft);
  return (
    <Plot draft={draft} title="FOV" unit="°" read={({ fov }) => fov} range={[low, high]}>
      {[...fovs.keys()].map((index) => (
        <button
          key={index}
          type="button"
          className="path-dot"
          aria-label={`FOV of key ${index + 1}`}
          aria-pressed={index === draft.index}
          title={`Key ${index + 1}: ${fovs[index]}°. Drag it up or down.`}
          style={{
            left: percent(shareOf(draft, keyTimes[index])),
            top: percent(clamp((high - fovs[index]) / (high - low), 0, 1)),
          }}
          onClick={() => chooseKey(draft, index)}
          onPointerDown={(event) => press(event, index)}
          onPointerMove={(event) => move(event, index)}
          onLostPointerCapture={release}
        />
      ))}
    </Plot>
  );
}

function Cursor({ draft }: { draft: Draft }): ReactNode {
  return <div className="path-cursor" style={{ left: percent(shareOf(draft, useEditor(draft.session).seconds)) }} />;
}

/** The path over its own time. A drag across it moves the preview. */
export function PathPlots({ draft }: { draft: Draft }): ReactNode {
  const { session, data } = draft;
  const { space } = session.timeline.model.space;
  const steps = surveyOf(draft).samples.length - 1;
  const scrub = ({ currentTarget, clientX, pointerId }: PointerEvent<HTMLElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    previewAt(session, clamp((clientX - left) / width, 0, 1) * data.duration);
  };
  return (
    <div
      className="path-plots"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event);
      }}
      onPointerMove={scrub}
    >
      {clipsOf(draft).map(({ first, last }) => (
        <div
          key={last}
          className="path-clip"
          style={{ left: percent(first / steps), width: percent((last - first) / steps) }}
        />
      ))}
      <Plot
        draft={draft}
        title="Speed"
        unit={` ${lengthUnit(space)}/s`}
        leastTop={LEAST_TOP_METERS_PER_SECOND * space.unitsPerMeter}
        read={(at) => at.metersPerSecond * space.unitsPerMeter}
      />
      <Plot draft={draft} title="Turn" unit="°/s" read={(at) => at.degreesPerSecond} />
      <FovPlot draft={draft} />
      <Cursor draft={draft} />
    </div>
  );
}
