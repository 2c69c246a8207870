import { fromFeatures } from '../features';
import type { Pen } from './draw/pen';
import type { Projection } from './draw/projection';
import type { LevelPicture } from './level/level-picture';
import { solidsOf } from './level/solids';
import type { Layer, Moment } from './moment';
import { showsLayer } from './settings';

/** The level and the labels have switches too, although they are not drawn as layers are. */
export function layerSwitches(): Pick<Layer, 'id' | 'title'>[] {
  return [{ id: 'level', title: 'Level' }, ...fromFeatures('layers').flat(), { id: 'labels', title: 'Labels' }];
}

/** Draws the layers that are switched on. */
export function drawLayers(pen: Pen, moment: Moment, { inLens = false } = {}): void {
  for (const layer of fromFeatures('layers').flat()) {
    if (showsLayer(layer.id) && (layer.inLens || !inLens)) layer.draw(pen, moment);
    pen.handle = undefined;
  }
}

export function levelPicture(moment: Moment, view: Projection, focusMeters: number): LevelPicture {
  const solids = showsLayer('level') ? solidsOf(moment.level ?? moment) : [];
  const selected = solids.find(({ name }) => moment.isSelected('mesh', name))?.name;
  return { view, solids, selected, focusMeters, clearings: [], floor: 0 };
}
