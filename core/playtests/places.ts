import { entry } from '../maps';
import { sum } from '../math/statistics';
import { FINEST_CELL, HEIGHT_STEP } from './grid';
import { type MapView, onMap } from './plan';
import type { Step } from './trail';

/** A place on a map, in metres: its three parts as `onMap` gives them, and the height of its floor. */
export type Place = [x: number, y: number, toward: number, height: number];

/** A 2D camera often stops at the level's edge or stays in a room's middle, so there the player tells the place. */
export function placeOf({ camera, player, standing }: Step, view: MapView): Place {
  if (view === 'front') return [...onMap(player, view), 0];
  return [...onMap(camera, view), HEIGHT_STEP * Math.round(standing / HEIGHT_STEP)];
}

/** Where one moment was: each place, followed by the faults that it counts for there. A run may have thousands, so they are packed. */
export type Places = number[];

const NUMBERS_A_PLACE = 5;

/** Shares out `faults` among some steps, by their time. */
export function placesOf(steps: Step[], view: MapView, faults: number): Places {
  const seconds = sum(steps.map((step) => step.seconds));
  const byCell = new Map<string, number[]>();
  for (const step of steps) {
    const place = placeOf(step, view);
    const key = `${Math.floor(place[0] / FINEST_CELL)} ${Math.floor(place[1] / FINEST_CELL)} ${place[3]}`;
    entry(byCell, key, () => [...place, 0])[4] += faults * (seconds > 0 ? step.seconds / seconds : 1 / steps.length);
  }
  return [...byCell.values()].filter((place) => place[4] > 0).flat();
}

export function* eachPlace(places: Places): Generator<[place: Place, faults: number]> {
  for (let i = 0; i < places.length; i += NUMBERS_A_PLACE) {
    yield [[places[i], places[i + 1], places[i + 2], places[i + 3]], places[i + 4]];
  }
}
