import { parseSeriesKey, QUANTITIES, unitOf } from './series';
import type { TimelineModel } from './timeline';

export interface SeriesLabel {
  /** What it belongs to: "follow", "Active camera", "Values". */
  group: string;
  name: string;
  unit: string;
}

export function labelOf(key: string, model: TimelineModel): SeriesLabel {
  const { kind, owner, quantity } = parseSeriesKey(key);
  const { space } = model.space;
  const part = quantity ? `${owner}.${quantity}` : owner;
  if (kind === 'value') return { group: 'Values', name: part, unit: model.values.get(owner)?.unit ?? '' };
  if (kind === 'input') return { group: 'Input', name: part, unit: '' };
  if (kind === 'transition') return { group: 'Transition', name: quantity, unit: '' };
  if (kind === 'aid') {
    const unit = quantity === 'force' ? model.aids.get(owner)?.unit : undefined;
    return { group: 'Navigation aids', name: `${owner} ${quantity}`, unit: unit ?? '' };
  }
  if (kind === 'zone') return { group: 'Timings', name: owner, unit: 'ms' };
  if (kind === 'stage') return { group: `${owner} stages`, name: quantity, unit: unitOf('distance', space) };
  return {
    group: kind === 'frame' ? 'Frame' : kind === 'view' ? 'Active camera' : owner,
    name: QUANTITIES[quantity]?.label ?? quantity,
    unit: unitOf(quantity, space),
  };
}
