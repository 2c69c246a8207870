import { sameValue } from '../../../../core/same-value';
import { drawsInSoftware } from '../../ui/gpu';
import type { Projection } from '../draw/projection';
import { levelLink, useLevel } from './level-link';
import type { Staging } from './messages';
import type { Solid } from './solids';
import { tintOf } from './solids';

const SELECTED_TINT = '#6fa8ec';

export interface LevelPicture extends Staging {
  view: Projection;
  solids: Solid[];
  selected?: string;
}

/** Nothing where there is no level, or no WebGL, which `useLevel` then says. */
export async function renderLevel(picture: LevelPicture, pixelRatio: number): Promise<ImageBitmap | undefined> {
  const { view, solids, selected, ...staging } = picture;
  if (solids.length === 0) return undefined;
  const link = levelLink();
  const placed = solids.map((solid) => ({
    shape: link.shapeOf(solid).id,
    matrix: solid.matrix.elements,
    tint: solid.name === selected ? SELECTED_TINT : tintOf(solid.parts[0], solid.placement !== undefined),
    isGlass: solid.parts[0].blocksCamera === false || solid.parts[0].blocksSight === false,
  }));
  if (useLevel.getState().webGl !== 'fine') return undefined;
  const { eye, width, height } = view;
  return link.draw({ ...staging, eye, width, height, pixelRatio, inSoftware: drawsInSoftware(), placed });
}

export function looksTheSame(
  { solids, ...rest }: LevelPicture,
  { solids: others, ...otherRest }: LevelPicture,
): boolean {
  return (
    solids.length === others.length && solids.every((solid, i) => solid === others[i]) && sameValue(rest, otherRest)
  );
}
