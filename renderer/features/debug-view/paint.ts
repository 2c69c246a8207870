import { dot } from '../../../core/math/vector';
import { targetOf } from '../../../protocol/frame';
import { fromFeatures } from '../../kit/features';
import type { DebugView } from '../../kit/scene/debug-view';
import { AXIS_COLORS, GAME_AXES } from '../../kit/scene/draw/figures';
import { Painter } from '../../kit/scene/draw/painter';
import type { Handle, Pen } from '../../kit/scene/draw/pen';
import { Picker } from '../../kit/scene/draw/picker';
import type { Pixel, Projection } from '../../kit/scene/draw/projection';
import { drawLayers, levelPicture } from '../../kit/scene/layers';
import type { LevelPicture } from '../../kit/scene/level/level-picture';
import { type Moment, momentOf } from '../../kit/scene/moment';
import { lastPlace } from '../../kit/scene/poses';
import { seesThrough, showsLayer } from '../../kit/scene/settings';
import type { Picture } from '../../kit/scene/use-picture';
import type { Session } from '../../kit/session/session';
import { drawTools } from './tools';

/** The level is cleared this far around the camera and its target, as a part of the picture's height. */
const CLEARING = 0.24;

function clearingsOf(moment: Moment, view: Projection): Pick<LevelPicture, 'clearings' | 'floor'> {
  const { frame, camera } = moment;
  const target = frame && camera && targetOf(frame, camera);
  const places = [camera && lastPlace(moment, 'camera', camera), target && lastPlace(moment, 'target', target)];
  const clearings = places.flatMap((center) => {
    const pixel = center && view.pixel(center);
    return center && pixel
      ? { center, radius: view.meters(CLEARING * view.height, center), from: view.ray(pixel).origin }
      : [];
  });
  return { clearings, floor: Math.min(...clearings.map(({ center }) => center[1])) };
}

/** Which way the game's own axes point. */
function paintAxes(context: CanvasRenderingContext2D, view: Projection, { space }: Moment): void {
  const [x, y, reach] = [view.width - 30, 30, 15];
  context.textAlign = 'center';
  for (const [i, color] of AXIS_COLORS.entries()) {
    const way = space.direction(GAME_AXES[i]);
    const [dx, dy] = [view.right, view.up].map((side) => dot(side, way));
    if (Math.hypot(dx, dy) < 0.05) continue;
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: 1.5 });
    context.globalAlpha = dot(view.forward, way) > 0.01 ? 0.55 : 0.95;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + dx * reach, y - dy * reach);
    context.stroke();
    const out = reach + 6 / Math.hypot(dx, dy);
    context.fillText('xyz'[i], x + dx * out, y - dy * out);
  }
}

function drawHandles(pen: Pen, session: Session): void {
  for (const draw of fromFeatures('drawHandles')) {
    draw(pen, session);
    pen.handle = undefined;
  }
}

export function composeView(session: Session, view: DebugView): Picture {
  const moment = momentOf(session);
  view.settle(moment, session.spotlight);
  const { projection, debugCamera } = view;
  return {
    level: {
      ...levelPicture(moment, projection, debugCamera.distance),
      // Nobody steers a following camera around walls.
      foregroundMeters: view.mode === 'follow' ? 0.9 * debugCamera.distance : 0,
      ...(seesThrough.get() && clearingsOf(moment, projection)),
    },
    draw(context) {
      const pen = new Painter(projection, context);
      drawLayers(pen, moment);
      drawHandles(pen, session);
      drawTools(pen, moment, view);
      pen.finish(showsLayer('labels'));
      paintAxes(context, projection, moment);
    },
  };
}

/** The drawing under a pixel. */
export function pick(session: Session, view: DebugView, pixel: Pixel): Handle | undefined {
  const moment = momentOf(session);
  const pen = new Picker(view.projection, pixel);
  if (view.tool.kind === 'select') {
    drawLayers(pen, moment);
    drawHandles(pen, session);
  }
  drawTools(pen, moment, view);
  return pen.found;
}
