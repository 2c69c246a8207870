import { add, distance, scale } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import { UP } from '../../kit/scene/draw/figures';
import { meetPlane } from '../../kit/scene/draw/projection';
import { gridHeight } from '../../kit/scene/framing';
import { solidsOf } from '../../kit/scene/level/solids';
import type { Layer } from '../../kit/scene/moment';
import { roundUp } from '../../kit/scene/units';
import { token } from '../../kit/ui/colors';

const CELL_PIXELS = 30;
const CELLS = 16;
/** The grid fades out in this many rings. */
const RINGS = 4;

/** A ground for a run that has no level. A level has its own grid, on its floors. */
export const grid: Layer = {
  id: 'grid',
  title: 'Grid',
  inLens: true,
  draw(pen, moment) {
    if (solidsOf(moment).length > 0 || moment.space.space.flat) return;
    const { view } = pen;
    const y = gridHeight(moment);
    const { position } = view.eye;
    const sight = { origin: position, direction: view.forward };
    const reach = 4 * Math.abs(position[1] - y);
    const met = meetPlane(sight, [0, y, 0], UP);
    const middle = met && distance(met, position) < reach ? met : add(position, scale(view.forward, reach));
    const cell = roundUp(view.meters(CELL_PIXELS, middle));
    const at = (i: number, k: number): Vec3 => [
      (Math.round(middle[0] / cell) + i) * cell,
      y,
      (Math.round(middle[2] / cell) + k) * cell,
    ];
    for (let ring = 1; ring <= RINGS; ring++) {
      const radius = (CELLS * (ring + 1)) / (RINGS + 1);
      const lines: Vec3[][] = [];
      for (let i = -Math.floor(radius); i <= radius; i++) {
        const half = Math.sqrt(radius * radius - i * i);
        lines.push([at(i, -half), at(i, half)], [at(-half, i), at(half, i)]);
      }
      pen.lines(lines, { color: token('text-dim'), alpha: 0.045 });
    }
  },
};
