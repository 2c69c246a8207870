import {
  Accessor,
  type Document,
  type JSONDocument,
  Logger,
  MathUtils,
  type Primitive,
  WebIO,
} from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { InputError, messageOf, overLimit } from '../../../protocol/errors';
import type { Container, GltfHost } from './container';
import type { Gltf } from './schema';

type AccessorType = Gltf['accessors'][number]['type'];

/** Twice what a level at the triangle limit needs when no vertex is shared. */
const MAX_NUMBERS = 120_000_000;
/** Meshopt packs a run of equal vertices about 64 to 1, and nothing tighter. */
const MAX_MESHOPT_RATIO = 1024;

export function damaged(what: string): InputError {
  return new InputError(`the glTF is damaged: ${what}`);
}

export function itemOf<Item>(list: Item[], index: number, kind: string): Item {
  if (index >= list.length) throw damaged(`it refers to ${kind} ${index}, which it does not have`);
  return list[index];
}

/** The numbers of a glTF, decompressed. */
export class GltfData {
  private readonly accessors: Accessor[];
  private readonly primitives: Primitive[][];

  constructor(
    readonly json: Gltf,
    document: Document,
  ) {
    this.accessors = document.getRoot().listAccessors();
    this.primitives = document
      .getRoot()
      .listMeshes()
      .map((mesh) => mesh.listPrimitives());
  }

  numbers(accessor: number, type: AccessorType): ArrayLike<number> {
    return numbersOf(itemOf(this.accessors, accessor, 'accessor'), type);
  }

  geometry(mesh: number, index: number): { positions: ArrayLike<number>; indices?: ArrayLike<number> } {
    const primitive = this.primitives[mesh][index];
    const [positions, indices] = [primitive.getAttribute('POSITION'), primitive.getIndices()];
    return {
      positions: positions ? numbersOf(positions, 'VEC3') : [],
      indices: indices ? numbersOf(indices, 'SCALAR') : undefined,
    };
  }
}

function numbersOf(accessor: Accessor, type: AccessorType): ArrayLike<number> {
  if (accessor.getType() !== type) throw damaged(`an accessor holds ${accessor.getType()} where ${type} belongs`);
  const array: ArrayLike<number> = accessor.getArray() ?? [];
  if (!accessor.getNormalized()) return array;
  return Float64Array.from(array, (stored) => MathUtils.decodeNormalizedInt(stored, accessor.getComponentType()));
}

/** Decodes the triangles, and the animations if asked. Every length is checked first. */
export async function decodeData(
  { json, buffers }: Container,
  host: GltfHost,
  withAnimations: boolean,
): Promise<GltfData> {
  const accessors = checkedAccessors(json, buffers, withAnimations);
  const draco = json.meshes.some(({ primitives }) => primitives.some((p) => p.extensions?.KHR_draco_mesh_compression));
  const meshopt = json.bufferViews.some(({ extensions }) => extensions?.EXT_meshopt_compression);
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const extensions = [...(draco ? [KHRDracoMeshCompression] : []), ...(meshopt ? [EXTMeshoptCompression] : [])];
  io.registerExtensions(extensions);
  if (draco) io.registerDependencies({ 'draco3d.decoder': await host.loadDraco() });
  if (meshopt) {
    const { MeshoptDecoder } = await import('three/examples/jsm/libs/meshopt_decoder.module.js');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  const names = extensions.map(({ EXTENSION_NAME }) => EXTENSION_NAME);
  const { bufferViews, meshes, materials } = json;
  const dataOnly = {
    json: {
      asset: { version: '2.0' },
      extensionsUsed: names,
      extensionsRequired: names,
      buffers: buffers.map(({ length }, i) => ({ uri: `${i}.bin`, byteLength: length })),
      ...{ accessors, bufferViews, meshes, materials },
    },
    resources: Object.fromEntries(buffers.map((bytes, i) => [`${i}.bin`, bytes])),
  };
  try {
    return new GltfData(json, await io.readJSON(dataOnly as JSONDocument));
  } catch (error) {
    throw damaged(`its data cannot be decoded (${messageOf(error)})`);
  }
}

/** The accessors, with those that nothing here reads emptied. */
function checkedAccessors(json: Gltf, buffers: Uint8Array[], withAnimations: boolean): Gltf['accessors'] {
  let total = 0;
  const spend = (numbers: number): void => {
    total += numbers;
    if (total > MAX_NUMBERS) throw overLimit('numbers in the meshes and animations of a glTF', MAX_NUMBERS);
  };
  for (const view of json.bufferViews) {
    const packed = view.extensions?.EXT_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packed ?? view;
    if (byteOffset + byteLength > itemOf(buffers, buffer, 'buffer').length) throw damaged('a buffer is cut off');
    if (!packed) continue;
    const unpacked = packed.count * packed.byteStride;
    if (view.byteLength > unpacked || unpacked > byteLength * MAX_MESHOPT_RATIO)
      throw damaged('a compressed buffer has the wrong length');
    spend(unpacked / 16);
  }
  const checkFits = (bufferView: number, byteOffset: number, count: number, itemBytes: number): void => {
    const { byteLength, byteStride = itemBytes } = itemOf(json.bufferViews, bufferView, 'buffer view');
    const end = byteOffset + Math.max(byteStride, itemBytes) * (count - 1) + itemBytes;
    if (end > byteLength) throw damaged('an accessor runs past the end of its data');
  };
  const storedBytes = buffers.reduce((sum, { length }) => sum + length, 0);
  const { plain, compressed } = usedAccessors(json, withAnimations);
  return json.accessors.map((accessor, index) => {
    const { bufferView, byteOffset, componentType, count, type, sparse } = accessor;
    // Draco holds its own counts and data.
    if (!plain.has(index) || compressed.has(index))
      return { byteOffset: 0, componentType, count: 0, type, normalized: accessor.normalized };
    const itemBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (bufferView !== undefined) checkFits(bufferView, byteOffset, count, itemBytes);
    else if (count > storedBytes) throw damaged('an accessor with no data is larger than the file');
    if (sparse) {
      checkFits(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, itemBytes);
      const { indices } = sparse;
      checkFits(indices.bufferView, indices.byteOffset, sparse.count, Accessor.getComponentSize(indices.componentType));
    }
    spend(count * Accessor.getElementSize(type));
    return accessor;
  });
}

function usedAccessors(json: Gltf, withAnimations: boolean): Record<'plain' | 'compressed', Set<number | undefined>> {
  const plain = new Set<number | undefined>();
  const compressed = new Set<number | undefined>();
  for (const { attributes, indices, extensions } of json.meshes.flatMap(({ primitives }) => primitives)) {
    (extensions?.KHR_draco_mesh_compression ? compressed : plain).add(attributes.POSITION).add(indices);
  }
  for (const { extensions } of json.nodes) {
    for (const index of Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {})) plain.add(index);
  }
  for (const { samplers } of withAnimations ? json.animations : []) {
    for (const { input, output } of samplers) plain.add(input).add(output);
  }
  for (const index of [...plain, ...compressed]) if (index !== undefined) itemOf(json.accessors, index, 'accessor');
  return { plain, compressed };
}
