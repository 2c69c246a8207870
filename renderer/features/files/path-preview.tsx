import type { ReactNode } from 'react';
import { type Pose, tiltOf } from '../../../core/import/levelling';
import type { TablePreview } from '../../../core/import/preview';
import { thinned } from '../../../core/import/table/shapes';
import { rotate } from '../../../core/math/quaternion';
import { median } from '../../../core/math/statistics';
import { allFinite, distance } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import { count, figure, fixed } from '../../kit/ui/format';

/** In the drawing's own units, which are about pixels. */
const SIZE = { width: 220, height: 170, margin: 26, sight: 16 };
const SIGHTS_DRAWN = 24;
/** Metres that the drawing spans at least, so that a tracker's noise does not fill it. */
const LEAST_SPAN = 0.1;

/** Where a point of the standard space lies in a drawing, to the right and down. */
type Flatten = (point: Vec3) => [number, number];

/** The path of a table's first rows, and the figures by which a wrong unit shows. */
export function PathPreview({ preview: { path, frames, seconds, isWhole } }: { preview: TablePreview }): ReactNode {
  const poses = path.filter(({ position }) => allFinite(position));
  if (poses.length === 0)
    return <div className="import-path empty">Say above what each column holds, and the path shows here.</div>;
  const ranges = [0, 1, 2]
    .map((axis) => poses.map(({ position }) => position[axis]))
    .map((all) => [Math.min(...all), Math.max(...all)]);
  const [wide, high, deep] = ranges.map(([least, most]) => most - least);
  const middle = ranges.map(([least, most]) => (least + most) / 2) as Vec3;
  // Both views have one scale, so that a path that climbs where it should run is plain to see.
  const zoom = (SIZE.height - 2 * SIZE.margin) / Math.max(wide, high, deep, LEAST_SPAN);
  const speeds = poses
    .slice(1)
    .map(({ time, position }, i) => distance(position, poses[i].position) / (time - poses[i].time));
  const speed = median(speeds.filter(Number.isFinite));
  const tilt = tiltOf(poses);
  const noHorizon = poses.some(({ rotation }) => rotation) ? 'out of view' : 'no rotation';
  const facts = {
    [isWhole ? 'Frames' : 'First frames']: count(frames),
    Duration: `${figure(seconds)} s`,
    Rate: seconds > 0 ? `${figure((frames - 1) / seconds)} Hz` : '–',
    Extent: `${figure(Math.max(wide, high, deep))} m`,
    'Usual speed': speed === undefined ? '–' : `${figure(speed)} m/s`,
    Horizon: tilt === undefined ? noHorizon : tilt < 0.5 ? 'level' : `tilted ${fixed(tilt, 0)}°`,
  };
  const view = { poses, middle, zoom };
  return (
    <section className="import-path" aria-label="Preview of the path">
      <View name="From above" flatten={([x, , z]) => [x, z]} {...view} />
      <View name="From the side" flatten={([x, y, z]) => [wide >= deep ? x : -z, -y]} {...view} />
      <dl>
        {Object.entries(facts).map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function View(props: { name: string; flatten: Flatten; poses: Pose[]; middle: Vec3; zoom: number }): ReactNode {
  const { name, flatten, poses, middle, zoom } = props;
  const { width, height, sight } = SIZE;
  const [midX, midY] = flatten(middle);
  const place = ({ position }: Pose): [number, number] => {
    const [x, y] = flatten(position);
    return [width / 2 + (x - midX) * zoom, height / 2 + (y - midY) * zoom];
  };
  const sights = thinned(poses, SIGHTS_DRAWN).flatMap((pose) => {
    const forward = pose.rotation && rotate(pose.rotation, [0, 0, -sight]);
    return forward && allFinite(forward) ? `M${place(pose)}l${flatten(forward)}` : [];
  });
  const [startX, startY] = place(poses[0]);
  const barMeters = 10 ** Math.floor(Math.log10(width / 2 / zoom));
  return (
    <svg
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`The path ${name.toLowerCase()}, with lines of sight`}
    >
      <path className="sights" d={sights.join('')} />
      <polyline points={poses.map(place).join(' ')} />
      <circle cx={startX} cy={startY} r={3} />
      <text x={8} y={15}>
        {name}
      </text>
      <path className="bar" d={`M8,${height - 13}v4h${barMeters * zoom}v-4`} />
      <text x={13 + barMeters * zoom} y={height - 7}>
        {barMeters < 1 ? `${fixed(barMeters * 100, 0)} cm` : `${count(barMeters)} m`}
      </text>
    </svg>
  );
}
