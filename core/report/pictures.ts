import type { Vec3 } from '../../protocol/frame';
import type { Evidence } from '../analysis/finding';
import { figure } from '../analysis/words/units';
import { halfHeightOf } from '../math/lens';
import { isPositive } from '../math/scalar';
import { type Column, type Illustration, MEASURES, PLAN_REACH } from './illustrator';
import { type Markup, markup } from './markup';

const PLOT = { width: 560, height: 120, left: 46, right: 8, top: 22, bottom: 20 };
const PLAN_SIZE = 248;

const pixel = (value: number): number => Math.round(value * 10) / 10;
const columnsOf = ({ columns }: Illustration): Column[] => columns.filter((column) => column !== undefined);

/** One quantity over time, with the finding's span shaded. Nothing when the run did not record it. */
export function plot(picture: Illustration, key: Evidence): Markup | undefined {
  const columns = columnsOf(picture);
  const values = columns.flatMap(({ ranges }) => ranges[key] ?? []);
  if (values.length < 4) return undefined;
  const { width, height, left, right, top, bottom } = PLOT;
  const { start, end, severity } = picture.finding;
  const [from, to] = [Math.min(start, columns[0].time), Math.max(end, columns[columns.length - 1].time)];
  const least = Math.min(0, ...values);
  const greatest = Math.max(least + 0.01, ...values);
  const x = (time: number): number => pixel(left + ((time - from) / (to - from)) * (width - left - right));
  const y = (value: number): number =>
    pixel(height - bottom - ((value - least) / (greatest - least)) * (height - top - bottom));
  const path = columns.map(({ time, ranges }, i) => {
    const pen = columns[i - 1]?.ranges[key] ? 'L' : 'M';
    const [low, high] = ranges[key] ?? [];
    return low === undefined || high === undefined
      ? ''
      : `${pen}${x(time)} ${y(low)}${high > low ? `V${y(high)}` : ''}`;
  });
  const { label, unit } = MEASURES[key];
  const levels = [least, greatest].map(
    (value) => markup`<path class="grid" d="M${left} ${y(value)}H${width - right}"/>
<text x="${left - 6}" y="${y(value) + 4}" text-anchor="end">${figure(value)}</text>`,
  );
  return markup`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${label} over time">
<text class="title" x="${left}" y="13">${label}, ${unit}</text>${levels}
<rect class="span ${severity}" x="${x(start) - 1}" y="${top}" width="${pixel(x(end) - x(start) + 2)}" height="${height - top - bottom}"/>
<path class="camera" d="${path}"/>
<text x="${left}" y="${height - 5}">${from.toFixed(2)} s</text>
<text x="${width - right}" y="${height - 5}" text-anchor="end">${to.toFixed(2)} s</text></svg>`;
}

/** The spot from above: the level at the camera's height, both trails, and the camera's view. */
export function plan(picture: Illustration): Markup | undefined {
  const { moment, walls, finding } = picture;
  if (!moment) return undefined;
  const columns = columnsOf(picture);
  const { position: eye, target, forward, camera } = moment;
  const points = columns.flatMap((column) => (column.target ? [column.position, column.target] : [column.position]));
  const farthest = Math.max(
    ...points.map((point) => Math.max(Math.abs(point[0] - eye[0]), Math.abs(point[2] - eye[2]))),
  );
  const reach = Math.max(3, Math.min(1.15 * farthest, Math.max(PLAN_REACH, 1.3 * (target?.distance ?? 0))));
  const middle = PLAN_SIZE / 2;
  const perMeter = middle / reach;
  const x = (point: Vec3): number => pixel(middle + (point[0] - eye[0]) * perMeter);
  const y = (point: Vec3): number => pixel(middle + (point[2] - eye[2]) * perMeter);
  const trail = (some: Column[], pointOf: (column: Column) => Vec3 | undefined): string[] =>
    some.map((column, i) => {
      const point = pointOf(column);
      return point ? `${i === 0 || column.cut || !pointOf(some[i - 1]) ? 'M' : 'L'}${x(point)} ${y(point)}` : '';
    });
  const during = columns.filter(({ time }, i) => time <= finding.end && (columns[i + 1]?.time ?? time) > finding.start);
  const heading = forward && Math.atan2(forward[2], forward[0]);
  const aspect = isPositive(camera.aspect) ? camera.aspect : 1;
  const half = isPositive(camera.fov) ? Math.atan(halfHeightOf(camera.fov) * aspect) : 0.1;
  const edge = (angle: number): string =>
    `${pixel(middle + 44 * Math.cos(angle))} ${pixel(middle + 44 * Math.sin(angle))}`;
  const bar = 10 ** Math.floor(Math.log10(reach / 1.5));
  return markup`<svg class="plan" viewBox="0 0 ${PLAN_SIZE} ${PLAN_SIZE}" role="img" aria-label="The spot from above">
<path class="wall" d="${walls.map(([a, b]) => `M${x(a)} ${y(a)}L${x(b)} ${y(b)}`)}"/>
${heading !== undefined && markup`<path class="view" d="M${middle} ${middle}L${edge(heading - half)}L${edge(heading + half)}Z"/>`}
<path class="target" d="${trail(columns, (column) => column.target)}"/>
<path class="camera" d="${trail(columns, (column) => column.position)}"/>
<path class="fault ${finding.severity}" d="${trail(during, (column) => column.position)}"/>
${target && markup`<circle class="subject" cx="${x(target.position)}" cy="${y(target.position)}" r="${pixel(Math.max(3, (target.radius ?? 0) * perMeter))}"/>`}
<circle class="eye" cx="${middle}" cy="${middle}" r="4"/>
<text class="title" x="8" y="16">From above</text>
<path class="wall" d="M8 ${PLAN_SIZE - 10}h${pixel(bar * perMeter)}"/><text x="8" y="${PLAN_SIZE - 16}">${figure(bar)} m</text></svg>`;
}
