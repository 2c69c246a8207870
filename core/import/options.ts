import * as z from 'zod';
import { EULER_ORDERS, PRESET_NAMES } from './presets';

/** The values offered for each option. `frameRate` and `aspect` take any other positive number too. */
export const CHOICES = {
  preset: PRESET_NAMES,
  eulerOrder: EULER_ORDERS,
  angleUnit: ['degrees', 'radians'],
  quaternionOrder: ['xyzw', 'wxyz'],
  timeUnit: ['s', 'ms', 'us', 'ns', 'ticks', 'frames'],
  frameRate: ['10', '24', '25', '30', '50', '60', '72', '90', '120', '144'],
  fovAxis: ['vertical', 'horizontal'],
  fovUnit: ['degrees', 'radians'],
  aspect: ['16:9', '16:10', '21:9', '4:3', '1:1'],
  decimal: ['point', 'comma'],
  levelTurn: ['0', '90', '180', '270'],
} as const;

/** The number that an option such as `60`, `'59.94'` or `'16:9'` stands for. */
export function amountOf(option: number | string): number {
  const [above, below = 1, ...rest] = String(option).split(':').map(Number);
  return rest.length === 0 ? above / below : Number.NaN;
}

const isAmount = (option: number | string): boolean => amountOf(option) > 0 && Number.isFinite(amountOf(option));
const numberOrText = z.union([z.number(), z.string()]);
const amount = numberOrText.refine(isAmount, 'expected a number above 0');

/** Settles what a file leaves open. Every option takes a string, so an assumption's choices can be passed as they are. */
export const importOptionsSchema = z
  .object({
    preset: z.enum(CHOICES.preset),
    unitsPerMeter: amount,
    eulerOrder: z.enum(CHOICES.eulerOrder),
    angleUnit: z.enum(CHOICES.angleUnit),
    quaternionOrder: z.enum(CHOICES.quaternionOrder),
    timeUnit: z.enum(CHOICES.timeUnit),
    /** `keys` samples a glTF animation at its own keys only. */
    frameRate: numberOrText.refine((rate) => rate === 'keys' || isAmount(rate), 'expected a number above 0, or "keys"'),
    fovAxis: z.enum(CHOICES.fovAxis),
    fovUnit: z.enum(CHOICES.fovUnit),
    aspect: amount,
    decimal: z.enum(CHOICES.decimal),
    /** Columns that are not known by their names, each by its name or its number from 1: `time=Clock,x=2,y=3,z=4`. */
    columns: z.string(),
    /** Whose pose is the camera's, in a table that holds several: `hmd`, for `hmd_pos_x`. */
    device: z.string(),
    /** The name of one glTF animation, or `all`. */
    animation: z.string(),
    /** Degrees that a backdrop is turned about the up axis, anticlockwise from above. */
    levelTurn: z.enum(CHOICES.levelTurn),
  })
  .partial();

export type ImportOptions = z.infer<typeof importOptionsSchema>;
