import { seriesKey, unitOf } from '../../../core/timeline/series';
import { targetOf } from '../../../protocol/frame';
import type { Pen } from '../../kit/scene/draw/pen';
import { Picker } from '../../kit/scene/draw/picker';
import { drawBySpeed, SPEED_COLORS, topSpeed } from '../../kit/scene/draw/speed-colors';
import type { Layer, Moment } from '../../kit/scene/moment';
import { seriesOwner, track } from '../../kit/scene/poses';
import { trailMeasure } from '../../kit/scene/settings';
import { cameraZoneOf } from '../../kit/series/camera-zone';

function drawTargetTrail(pen: Pen, { timeline, frame, camera, trailStart, index, color, shows }: Moment): void {
  const target = frame && camera && targetOf(frame, camera);
  if (!target || !shows('target', target.name)) return;
  pen.line(track(timeline, 'target', target.name, trailStart, index), {
    color: color('target', target.name),
    alpha: 0.4,
  });
}

/** Where the camera has just been, coloured by its speed or its cost. A click on it moves the cursor to that frame. */
export const trail: Layer = {
  id: 'trail',
  title: 'Breadcrumbs',
  draw(pen, moment) {
    const { timeline, trailStart, index } = moment;
    const [kind, owner] = seriesOwner(moment);
    const points = track(timeline, kind, owner, trailStart, index);
    if (pen instanceof Picker) {
      for (let i = 1; i < points.length; i++) {
        pen.handle = { time: timeline.timeOf(trailStart + i) };
        pen.lines([[points[i - 1], points[i]]]);
      }
      return;
    }
    drawTargetTrail(pen, moment);
    const speeds = timeline.values(seriesKey(kind, owner, 'speed'), trailStart, index);
    if (!speeds.some((speed) => speed >= 0)) return;
    const zone = trailMeasure.get() === 'cost' ? cameraZoneOf(moment) : undefined;
    const costs = zone === undefined ? undefined : timeline.values(seriesKey('zone', zone), trailStart, index);
    // A cut stays a cut, whatever it cost.
    const values = costs?.map((cost, i) => (speeds[i] >= 0 ? cost || 0 : Number.NaN)) ?? speeds;
    const top = topSpeed(values);
    drawBySpeed(pen, points, values, top, 2);
    pen.legend(
      costs ? `Cost of ${zone}` : 'Speed',
      SPEED_COLORS,
      '0',
      `${top} ${costs ? 'ms' : unitOf('speed', moment.space.space)}`,
    );
  },
};
