import { PRESETS, UNITS_PER_METER } from '../../../core/import/presets';

/** What people call the values of an import option, where that is not the value itself. */
const CHOICE_LABELS: Record<string, Record<string, string> | undefined> = {
  preset: Object.fromEntries(Object.entries(PRESETS).map(([name, { label }]) => [name, label])),
  timeUnit: {
    s: 'seconds',
    ms: 'milliseconds',
    us: 'microseconds',
    ns: 'nanoseconds',
    ticks: 'ticks of 100 ns',
    frames: 'frames',
  },
  unitsPerMeter: {
    [UNITS_PER_METER.m]: 'metres',
    [UNITS_PER_METER.cm]: 'centimetres',
    [UNITS_PER_METER.mm]: 'millimetres',
    [UNITS_PER_METER.in]: 'inches',
    [UNITS_PER_METER.ft]: 'feet',
  },
};

export function choiceLabel(option: string, value: string): string {
  const labels = CHOICE_LABELS[option];
  if (labels && Object.hasOwn(labels, value)) return labels[value];
  return option === 'unitsPerMeter' ? `${value} to the metre` : value;
}
