import * as z from 'zod';
import { AIMS, CURVE_KINDS, EASINGS, keysError, ORIENTATION_KINDS } from './camera-path';
import { isObject, numberOf } from './json';
import { LIMITS } from './limits';
import type { GameMessage, TunedValue } from './messages';
import { AXES, DEFAULT_SPACE, type Space } from './space';
import { flatCoordinates, listOfParts, listOfVector, withoutNulls } from './spellings';
import { PROTOCOL_VERSION } from './versions';

/** The shape of each JSON message but `frame`. Fields that this version does not know are dropped. */

const text = z.string().max(LIMITS.textLength);
const id = z.int().min(0);
const anyNumber = z.preprocess(
  (value) => numberOf(value) ?? value,
  z.custom<number>((value) => typeof value === 'number', 'expected a number'),
);
const vec3 = z.tuple([z.number(), z.number(), z.number()]);
const quat = z.tuple([z.number(), z.number(), z.number(), z.number()]);
/** What a game sends may be spelled as its serialiser does. What the hub and its files hold is not. */
const sentPoint = z.preprocess(listOfVector, vec3);
const sentObject = <T>(schema: z.ZodType<T>): z.ZodType<T> => z.preprocess((given) => withoutNulls(given), schema);
const timed = { time: z.number().optional(), serial: id.optional() };
const named = { ...timed, name: text };
const choice = z.union([text, z.number(), z.boolean()]);
const control = { paused: z.boolean(), scale: z.number().positive().max(16), slow: z.enum(['dt', 'updates']) };

const lowerCase = (value: unknown): unknown =>
  typeof value === 'string' ? value.toLowerCase().replace(/^\+/, '') : value;
const axis = z.preprocess(lowerCase, z.enum(AXES));

const cameraKey = z.looseObject({
  position: vec3,
  rotation: quat.refine((parts) => parts.some((part) => part * part > 0), 'a rotation cannot be all zeros'),
  fov: z.number().gt(0).lt(180),
  tangent: vec3.optional(),
});

const pathSpace = z
  .looseObject({
    up: z.enum(AXES),
    forward: z.enum(AXES),
    cameraUp: z.enum(AXES),
    handedness: z.enum(['right', 'left']),
  })
  .partial()
  .refine(
    ({ up = DEFAULT_SPACE.up, forward = DEFAULT_SPACE.forward, cameraUp = up }) => cameraUp.at(-1) !== forward.at(-1),
    'the camera cannot look along its own up axis',
  );

/** Just what `createCameraPath` takes. Fields of a game's own are kept, since an edit replaces the whole path. */
export const cameraPathSchema = z
  .looseObject({
    version: z.literal([1, 2], 'this Camscope reads versions 1 and 2 of a camera path'),
    keys: z.array(cameraKey).min(1).max(LIMITS.pathKeys),
    duration: z.number().min(0),
    curve: z.enum(CURVE_KINDS).optional(),
    orientation: z.enum(ORIENTATION_KINDS).optional(),
    easing: z.enum(EASINGS).optional(),
    aim: z.enum(AIMS).optional(),
    target: vec3.optional(),
    space: pathSpace.optional(),
    tension: z.number().optional(),
    continuity: z.number().optional(),
    bias: z.number().optional(),
  })
  .superRefine((path, context) => {
    const message = keysError(path);
    if (message) context.addIssue({ code: 'custom', path: ['keys'], message });
  });

const tuned = z.union([z.boolean(), anyNumber, text, z.array(anyNumber).max(16), cameraPathSchema]);

const sentTuned = z.preprocess(
  (given) => (isObject(given) && 'keys' in given ? plainPath(given) : listOfParts(given)),
  tuned,
);

/** The fields of a game's own stay as they are, since they go back to it. */
function plainPath(path: Record<string, unknown>): unknown {
  const plain = (given: unknown, { shape }: z.ZodObject, vectors: string[]): unknown => {
    const set = withoutNulls(given, (field) => Object.hasOwn(shape, field));
    if (!isObject(set)) return set;
    return {
      ...set,
      ...Object.fromEntries(vectors.flatMap((field) => (set[field] ? [[field, listOfVector(set[field])]] : []))),
    };
  };
  const keys = Array.isArray(path.keys)
    ? path.keys.map((key) => plain(key, cameraKey, ['position', 'rotation', 'tangent']))
    : path.keys;
  return plain({ ...path, keys }, cameraPathSchema, ['target']);
}

const gizmo = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('point') }),
  z.object({ kind: z.literal('box'), size: text, rotation: text.optional() }),
  z.object({ kind: z.literal('sphere'), radius: text }),
  z.object({ kind: z.literal('arrow'), vector: text }),
  z.object({ kind: z.literal('plane'), normal: text.optional() }),
  z.object({ kind: z.literal('cylinder'), radius: text, height: text.optional(), axis: text.optional() }),
]);

/** Any value of a tunable, on the wire and in every file. */
export const tunedSchema: z.ZodType<TunedValue> = tuned;

const spaceSchema: z.ZodType<Space> = z
  .object({
    up: axis.default(DEFAULT_SPACE.up),
    handedness: z.preprocess(lowerCase, z.enum(['right', 'left'])).default(DEFAULT_SPACE.handedness),
    forward: axis.default(DEFAULT_SPACE.forward),
    cameraUp: axis.optional(),
    unitsPerMeter: z.number().positive().default(DEFAULT_SPACE.unitsPerMeter),
    flat: z.boolean().optional(),
  })
  .refine(
    ({ up, forward, cameraUp }) => (cameraUp ?? up).at(-1) !== forward.at(-1),
    'the camera cannot look along its own up axis: set cameraUp',
  );

/** Checked as a whole: a schema for each of a million coordinates is slow. */
const coordinates = z.custom<number[]>(
  (list) => Array.isArray(list) && list.length % 3 === 0 && list.every(Number.isFinite),
  'expected finite numbers, in threes',
);

const mesh = z
  .object({
    ...named,
    name: text.default('level'),
    positions: z.preprocess(flatCoordinates, coordinates),
    indices: coordinates.optional(),
    material: text.optional(),
    blocksCamera: z.boolean().optional(),
    blocksSight: z.boolean().optional(),
    part: id.optional(),
  })
  .refine(
    ({ positions, indices }) =>
      indices?.every((i) => Number.isInteger(i) && i >= 0 && i * 3 < positions.length) ?? true,
    'an index points past the last vertex',
  )
  .refine(
    ({ positions, indices }) => indices || positions.length % 9 === 0,
    'with no indices, vertices come in threes',
  );

const aidPoint = z.object({
  position: sentPoint,
  radius: z.number().optional(),
  vector: sentPoint.optional(),
  camera: sentPoint.optional(),
});

type Schemas<Message extends { type: string }> = {
  [Type in Message['type']]: z.ZodType<Omit<Extract<Message, { type: Type }>, 'type'>>;
};

export const GAME_SCHEMAS: Schemas<Exclude<GameMessage, { type: 'frame' | 'replayed' }>> = {
  hello: z.object({
    protocol: z.int().default(PROTOCOL_VERSION),
    name: text.default('game'),
    space: sentObject(spaceSchema).default(DEFAULT_SPACE),
    run: text.optional(),
    capabilities: z.array(text).max(64).optional(),
    simulated: z.boolean().optional(),
    replayed: z.boolean().optional(),
    dtFrom: z.enum(['engine', 'frames']).optional(),
    firstFrame: id.optional(),
  }),
  mesh,
  bounds: z.object({ ...timed, min: sentPoint, max: sentPoint }),
  path: z.object({ ...named, points: z.array(sentPoint), closed: z.boolean().optional() }),
  aid: z.object({
    ...named,
    kind: text,
    points: z.array(sentObject(aidPoint)).max(LIMITS.rowsPerFrame),
    steers: text.optional(),
    unit: text.optional(),
  }),
  value: z.object({ ...named, unit: text.optional() }),
  zone: z.object({ ...named, budgetMs: z.number().optional() }),
  hint: z.object({
    ...named,
    overrides: sentObject(z.record(text, z.union([z.number(), z.boolean(), text]))).optional(),
  }),
  tunable: z.object({
    ...timed,
    path: text,
    value: sentTuned,
    initial: sentTuned.optional(),
    present: sentTuned.optional(),
    min: anyNumber.optional(),
    max: anyNumber.optional(),
    step: z.number().positive().optional(),
    unit: text.optional(),
    choices: z.array(z.union([text, z.number()])).optional(),
    when: z.record(text, z.array(choice)).optional(),
    // With a gizmo that this version cannot draw, the numbers can still be tuned.
    gizmo: sentObject(gizmo).optional().catch(undefined),
    owner: text.optional().catch(undefined),
    components: z.array(text).max(16).optional().catch(undefined),
  }),
  tuned: z.object({
    ...timed,
    path: text,
    id: id.optional(),
    value: sentTuned.optional(),
    refused: text.optional(),
    edited: z.boolean().optional().catch(undefined),
  }),
  command: z.object({
    ...named,
    takes: z.enum(['point', 'pose', 'choice']).optional(),
    choices: z.array(text).optional(),
  }),
  mark: z.object({ time: z.number(), id: text.optional(), text: text.optional(), removed: z.boolean().optional() }),
  warning: z.object({ ...timed, text }),
  picture: z.object({
    ...timed,
    time: z.number(),
    jpeg: z
      .string()
      .max(LIMITS.pictureBytes)
      .regex(/^[A-Za-z\d+/]+=*$/, 'expected base 64'),
  }),
  // The frames of a run still open if its tape is damaged, or of a later version. Only a replay minds.
  tape: z.object({
    ...timed,
    version: z.number().optional().catch(undefined),
    at: id.catch(0),
    text: z.string().catch(''),
    full: z.boolean().optional().catch(undefined),
  }),
  incomplete: z.object({
    why: text,
    start: z.number().optional(),
    end: z.number().optional(),
    cutOff: z.boolean().optional(),
  }),
  status: z.object({
    paused: control.paused.default(false),
    scale: control.scale.default(1),
    slow: control.slow.default('dt'),
    hidden: z.boolean().optional(),
    replaySeconds: z.number().positive().optional(),
    target: sentObject(
      z.object({
        name: text.optional(),
        by: z.enum(['guess', 'game', 'person']),
        picked: text.optional(),
        choices: z.array(text).max(256),
      }),
    ).optional(),
  }),
  ran: z.object({ id, error: text.optional(), more: z.boolean().optional() }),
  sync: z.object({ id }),
};

const pose = z.object({ time: z.number(), position: vec3, rotation: quat.optional(), fov: z.number().optional() });

/** The fields of each order that a viewer gives. The hub adds the ids. */
export const ORDER_FIELDS = {
  control: z.object(control).partial().shape,
  step: { count: z.int().min(1).max(100_000) },
  target: { name: text.nullish() },
  edit: { path: text, value: tuned },
  run: { name: text, argument: z.union([vec3, pose, text, z.null()]).optional() },
};
