import { preference } from '../hub/preferences';
import type { Session, Thing } from '../session/session';

export const TRAIL_CHOICES = [1, 3, 10, 30, 120];

export const trailSeconds = preference('view.trailSeconds', 10);
export const TRAIL_MEASURES = { speed: 'speed', cost: "the camera's cost" };

export const trailMeasure = preference<keyof typeof TRAIL_MEASURES>('view.trailMeasure', 'speed');
export const hiddenLayers = preference<string[]>('view.hiddenLayers', []);
export const hiddenThings = preference<string[]>('view.hiddenThings', []);
export const showsInset = preference('view.inset', true);
export const seesThrough = preference('view.seeThrough', true);
export const lensGuides = preference('view.lensGuides', true);

export const SETTINGS = [trailSeconds, trailMeasure, hiddenLayers, hiddenThings, showsInset, seesThrough, lensGuides];

/** A thing that is hidden in one game is not hidden in another. */
export function thingKey(session: Session, { kind, name }: Thing): string {
  return JSON.stringify([session.info.name, kind, name]);
}

export function showsLayer(id: string): boolean {
  return !hiddenLayers.get().includes(id);
}
