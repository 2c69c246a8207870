import * as z from 'zod';
import { LIMITS } from '../../../protocol/limits';

/**
 * What Camscope's own exports say in `extras`, since glTF has no word for it. Poses and shapes are never among it:
 * they are read from the nodes and the animation, as any viewer reads them.
 */

export const EXTRAS_VERSION = 1;

/** In place of a position, a rotation or a field of view that the animation holds. */
export const KEYED = 'keyed';

const frameIndex = z.int().min(0);

/** For each field, the frames at which it changes, and its value from there on. `null` is no value. */
const changes = z.record(z.string(), z.array(z.tuple([frameIndex, z.unknown()])));
const subjects = z.array(z.object({ name: z.string(), changes })).max(LIMITS.series);

export const runExtrasSchema = z.object({
  version: z.literal(EXTRAS_VERSION),
  /** The game time at the animation's 0. */
  startTime: z.number(),
  hello: z.record(z.string(), z.unknown()),
  /** Of every frame, in game seconds. */
  times: z.array(z.number()).refine((times) => !times.some((time, i) => time < times[i - 1]), 'time goes back'),
  /** The frames' own fields. Their `cameras` and `targets` are lists of names. */
  frames: changes,
  cameras: subjects,
  targets: subjects,
  /** As in a camera log. */
  notes: z.array(z.looseObject({ type: z.enum(['path', 'bounds', 'warning', 'mark', 'incomplete']) })),
  /** In words, what the run had and the file has not. */
  leftOut: z.array(z.string()),
});

/** What a node stands for. A node's own name need not be exact or unique. */
export const nodeExtrasSchema = z
  .object({
    camera: z.string(),
    target: z.string(),
    mesh: z.string(),
    /** The frames that have this mesh. `until` is the first that does not. */
    from: frameIndex,
    until: frameIndex,
    /** It is only for other viewers: `view` copies the active camera, and `switch` hides its child by its scale. */
    role: z.enum(['view', 'switch']),
  })
  .partial();

export type Changes = z.infer<typeof changes>;
export type RunExtras = z.infer<typeof runExtrasSchema>;
export type NodeExtras = z.infer<typeof nodeExtrasSchema>;

/** Seconds, and a share of the time, which is one step of a 32-bit number. */
const LEAST_KEY_GAP = { seconds: 1e-6, share: 2 ** -23 };

/** When a frame's keys are. glTF's times have 32 bits and must rise, so frames of one time are set a hair apart. */
export function keyTime(seconds: number, keyBefore = Number.NEGATIVE_INFINITY): number {
  const time = Math.fround(seconds);
  return time > keyBefore
    ? time
    : Math.fround(keyBefore + Math.max(LEAST_KEY_GAP.seconds, keyBefore * LEAST_KEY_GAP.share));
}
