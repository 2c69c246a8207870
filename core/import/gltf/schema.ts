import * as z from 'zod';
import { nodeExtrasSchema } from './extras';

/** The parts of glTF that hold cameras, motion and triangles. Parsing drops the rest, so no image is ever loaded. */

const index = z.int().min(0);
const name = z.string().optional().catch(undefined);
const numbers = (length: number): z.ZodOptional<z.ZodArray<z.ZodNumber>> =>
  z.array(z.number()).length(length).optional();
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default([]);
const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);
const inView = { bufferView: index, byteOffset: index.default(0) };
const inBuffer = { buffer: index, byteOffset: index.default(0), byteLength: index };
const positionOnly = z.object({ POSITION: index.optional() });

const accessor = z.object({
  ...inView,
  bufferView: index.optional(),
  componentType,
  normalized: z.boolean().optional(),
  count: index,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: z
    .object({ count: index, indices: z.object({ ...inView, componentType }), values: z.object(inView) })
    .optional(),
});

const meshopt = z.object({ ...inBuffer, byteStride: index, count: index, mode: z.string(), filter: name });

const primitive = z.object({
  attributes: positionOnly,
  indices: index.optional(),
  material: index.optional(),
  mode: index.default(4),
  extensions: z
    .object({ KHR_draco_mesh_compression: z.object({ bufferView: index, attributes: positionOnly }).optional() })
    .optional(),
});

const instances = z.object({ TRANSLATION: index, ROTATION: index, SCALE: index }).partial();

const node = z.object({
  name,
  children: list(index),
  camera: index.optional(),
  mesh: index.optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  extras: z
    .object({ blocksCamera: z.boolean(), blocksSight: z.boolean(), camscope: nodeExtrasSchema })
    .partial()
    .optional()
    .catch(undefined),
  extensions: z.object({ EXT_mesh_gpu_instancing: z.object({ attributes: instances }).optional() }).optional(),
});

const clipping = { znear: z.number().optional(), zfar: z.number().optional() };
const camera = z.object({
  name,
  perspective: z.object({ yfov: z.number(), aspectRatio: z.number().optional(), ...clipping }).optional(),
  orthographic: z.object({ xmag: z.number(), ymag: z.number(), ...clipping }).optional(),
});

const animation = z.object({
  name,
  samplers: list(
    z.object({
      input: index,
      output: index,
      interpolation: z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']).default('LINEAR'),
    }),
  ),
  channels: list(
    z.object({
      sampler: index,
      target: z.object({
        node: index.optional(),
        path: z.string(),
        extensions: z.object({ KHR_animation_pointer: z.object({ pointer: z.string() }).optional() }).optional(),
      }),
    }),
  ),
});

export const gltfSchema = z.object({
  asset: z.object({
    version: z.string(),
    /** Camscope's own exports: their keys are frames, and their times count from `startTime`. */
    extras: z
      .object({ camscope: z.looseObject({ startTime: z.number(), version: z.number().optional() }) })
      .optional()
      .catch(undefined),
  }),
  extensionsRequired: list(z.string()),
  buffers: list(z.object({ uri: z.string().optional(), byteLength: index })),
  bufferViews: list(
    z.object({
      ...inBuffer,
      byteStride: z.int().min(4).max(252).optional(),
      extensions: z.object({ EXT_meshopt_compression: meshopt.optional() }).optional(),
    }),
  ),
  accessors: list(accessor),
  materials: list(z.object({ name })),
  meshes: list(z.object({ name, primitives: list(primitive) })),
  cameras: list(camera),
  nodes: list(node),
  animations: list(animation),
  scenes: list(z.object({ nodes: list(index) })),
  scene: index.default(0),
});

export type Gltf = z.infer<typeof gltfSchema>;
export type GltfNode = Gltf['nodes'][number];
