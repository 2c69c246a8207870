import { clamp } from '../../../core/math/scalar';
import { sendPoint } from '../../kit/scene/commands';
import type { DebugView } from '../../kit/scene/debug-view';
import type { Handle } from '../../kit/scene/draw/pen';
import type { Pixel } from '../../kit/scene/draw/projection';
import { momentOf } from '../../kit/scene/moment';
import type { Session } from '../../kit/session/session';
import { complain } from '../../kit/ui/toasts';
import { pick } from './paint';
import { measuredPlace, placeAt, surfaceAt } from './tools';

const RADIANS_PER_PIXEL = 0.006;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;

function select(session: Session, view: DebugView, pixel: Pixel): void {
  const { thing, time, click } = pick(session, view, pixel) ?? {};
  click?.();
  if (time !== undefined) session.move((playhead) => playhead.seekTime(time));
  if (thing) session.select(thing);
  if (click || thing || time !== undefined) return;
  const name = surfaceAt(momentOf(session), view.projection.ray(pixel))?.solid.name;
  // A level fills the picture, so a click on it first lets go of what was selected.
  session.select(name === undefined || session.selected ? undefined : { kind: 'mesh', name });
}

function click(session: Session, view: DebugView, pixel: Pixel): void {
  const { tool } = view;
  const moment = momentOf(session);
  const ray = view.projection.ray(pixel);
  if (tool.kind === 'command') {
    sendPoint(session, tool.name, placeAt(moment, view, ray)).catch(complain);
    view.setTool({ kind: 'select' });
    session.changed();
  } else if (tool.kind === 'probe') view.probed = surfaceAt(moment, ray);
  else if (tool.kind === 'measure')
    view.measured = [...(view.measured.length === 1 ? view.measured : []), measuredPlace(moment, view, ray)];
  else select(session, view, pixel);
  view.changed();
}

/** Turns the debug camera by angles in radians: about its pivot, or where it stands while it flies. */
export function turn(view: DebugView, yaw: number, pitch: number): void {
  view.steer((debugCamera) => {
    if (view.mode === 'fly') debugCamera.look(yaw / 2, pitch / 2);
    else {
      debugCamera.orthographic = false;
      debugCamera.orbit(yaw, pitch);
    }
  });
}

function drag(view: DebugView, event: PointerEvent, dx: number, dy: number): void {
  const pans =
    view.isFlat || event.shiftKey || (event.buttons & 4) !== 0 || ((event.buttons & 2) !== 0 && view.mode !== 'fly');
  if (pans) view.steer((debugCamera) => debugCamera.move([-dx / view.size.height, dy / view.size.height, 0]));
  else turn(view, -dx * RADIANS_PER_PIXEL, -dy * RADIANS_PER_PIXEL);
}

export function listenToPointer(
  canvas: HTMLCanvasElement,
  session: Session,
  view: DebugView,
  signal: AbortSignal,
): void {
  let press: { last: Pixel; moved: boolean; handle?: Handle } | undefined;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });
  const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  const pointAt = (handle: Handle | undefined): void => {
    canvas.style.cursor = handle?.drag ? 'grab' : handle ? 'pointer' : '';
    if (handle?.id === view.pointed?.id) return;
    view.pointed = handle?.id === undefined ? undefined : { id: handle.id };
    view.changed();
  };

  on('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    const last = pixelOf(event);
    press = { last, moved: false, handle: event.button === 0 ? pick(session, view, last) : undefined };
    press.handle?.grab?.(view.projection.ray(last));
  });
  on('pointermove', (event) => {
    const pixel = pixelOf(event);
    if (!press) {
      pointAt(pick(session, view, pixel));
      return;
    }
    const [dx, dy] = [pixel[0] - press.last[0], pixel[1] - press.last[1]];
    if (!press.moved && Math.hypot(dx, dy) < CLICK_PIXELS) return;
    Object.assign(press, { last: pixel, moved: true });
    if (press.handle?.drag) {
      press.handle.drag(view.projection.ray(pixel), event.ctrlKey || event.metaKey);
      view.changed();
    } else drag(view, event, dx, dy);
  });
  on('pointerup', (event) => {
    if (press?.moved) press.handle?.drop?.();
    else if (press && event.button === 0) click(session, view, pixelOf(event));
    press = undefined;
  });
  on('pointerleave', () => pointAt(undefined));
  on('pointercancel', () => {
    press?.handle?.drop?.();
    press = undefined;
  });
  on('dblclick', (event) => {
    if (view.tool.kind !== 'select') return;
    const moment = momentOf(session);
    const thing = pick(session, view, pixelOf(event))?.thing;
    if (thing) view.frame(moment, thing);
    else
      view.show({
        center: placeAt(moment, view, view.projection.ray(pixelOf(event))),
        radius: view.debugCamera.distance / 5,
      });
  });
  on('wheel', (event) => {
    event.preventDefault();
    const amount = clamp(event.deltaY * (event.deltaMode === 0 ? 0.0015 : 0.05), -1, 1);
    view.steer((debugCamera) =>
      view.mode === 'fly' ? debugCamera.move([0, 0, amount]) : debugCamera.zoom(Math.exp(amount)),
    );
  });
  on('keydown', ({ key }) => {
    if (key === 'Enter') click(session, view, [view.size.width / 2, view.size.height / 2]);
  });
  on('contextmenu', (event) => event.preventDefault());
}
