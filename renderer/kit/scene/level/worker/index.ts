import { entry } from '../../../../../core/maps';
import type { FromLevelWorker, PartOrder, PictureOrder, ToLevelWorker } from '../messages';
import { LevelRenderer } from './renderer';
import { Shape } from './shape';

/** The worker that draws the level and surveys its meshes, so that no size of level holds up the window. */

/** A mesh that comes in parts is surveyed once no more have come for this long. */
const QUIET_MS = 400;

const shapes = new Map<number, Shape>();
const surveyTimers = new Map<number, ReturnType<typeof setTimeout>>();
let renderer: LevelRenderer | undefined;
let answered: Promise<unknown> = Promise.resolve();

function send(message: FromLevelWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function addPart(order: PartOrder): void {
  const shape = entry(shapes, order.shape, () => new Shape());
  const survey = (): void => {
    const found = shape.survey();
    const buffers = [found.positions.buffer, ...found.tree.roots, found.tree.index?.buffer];
    send({ shape: order.shape, ...found }, buffers as ArrayBuffer[]);
  };
  shape.add(order);
  clearTimeout(surveyTimers.get(order.shape));
  surveyTimers.set(order.shape, setTimeout(survey, order.part.part === undefined ? 0 : QUIET_MS));
}

function forget(shape: number): void {
  clearTimeout(surveyTimers.get(shape));
  surveyTimers.delete(shape);
  shapes.get(shape)?.dispose();
  shapes.delete(shape);
}

function draw(order: PictureOrder): Promise<ImageBitmap | undefined> | undefined {
  try {
    renderer ??= new LevelRenderer(order.inSoftware, (webGl) => send({ webGl }));
  } catch {
    send({ webGl: 'missing' });
  }
  return renderer?.draw(order, shapes).catch(() => undefined);
}

addEventListener('message', ({ data }: MessageEvent<ToLevelWorker>) => {
  if ('part' in data) addPart(data);
  else if ('forget' in data) forget(data.forget);
  else {
    const drawn = draw(data.picture);
    answered = answered.then(() => drawn).then((bitmap) => send({ bitmap }, bitmap && [bitmap]));
  }
});
