import { BufferUtils } from '@gltf-transform/core';
import { InputError, messageOf, overLimit } from '../../../protocol/errors';
import { isObject } from '../../../protocol/json';
import { parseJson, validate } from '../../../protocol/parse';
import type { InputFile } from '../../source';
import { quoted } from '../lines';
import { type Gltf, gltfSchema } from './schema';

/** What a glTF reader needs from the platform. */
export interface GltfHost {
  /** Opens a file by its path from the glTF's folder, which has no `..` in it. */
  openBeside(path: string): Promise<InputFile>;
  /** A decoder module of the `draco3dgltf` package. */
  loadDraco(): Promise<unknown>;
}

export interface Container {
  json: Gltf;
  /** Empty for a buffer that only stands in for compressed data. */
  buffers: Uint8Array[];
}

const GLB_MAGIC = 0x46546c67;
const BINARY_CHUNK = 0x004e4942;
/** JSON is parsed from one string, and the engine's longest is 512 MiB. */
const MAX_JSON_BYTES = 500 * 2 ** 20;
const MAX_BINARY_BYTES = 2 * 2 ** 30;
/** Others that a file requires only change how it is lit and textured. */
const UNREADABLE_EXTENSION = /^(KHR_meshopt_compression|.*_(geometry|mesh)_compression)$/;

/** Reads a `.gltf` or `.glb` file and the buffers that it names. */
export async function readContainer(file: InputFile, host: GltfHost): Promise<Container> {
  const { text, binary } = await readChunks(file);
  const raw = parseJson(new TextDecoder().decode(text));
  if (!isObject(raw) || !isObject(raw.asset)) throw new InputError('not a glTF: its JSON has no "asset"');
  checkVersion(String(raw.asset.version));
  const json = validate(gltfSchema, raw, 'glTF');
  const unreadable = json.extensionsRequired.find(
    (name) => UNREADABLE_EXTENSION.test(name) && name !== 'KHR_draco_mesh_compression',
  );
  if (unreadable) throw new InputError(`the glTF needs the extension ${quoted(unreadable)}, which Camscope lacks`);

  const buffers: Uint8Array[] = [];
  let total = 0;
  for (const [index, { uri, byteLength }] of json.buffers.entries()) {
    total += byteLength;
    if (total > MAX_BINARY_BYTES) throw overLimit('bytes (2 GiB) in glTF buffers', MAX_BINARY_BYTES);
    if (uri !== undefined) buffers.push(await readUri(uri, byteLength, host));
    else buffers.push((index === 0 && binary) || new Uint8Array());
  }
  return { json, buffers };
}

function checkVersion(version: string): void {
  const major = Number.parseInt(version, 10);
  if (major === 2) return;
  throw new InputError(`the file is glTF version ${quoted(version)}, and Camscope reads version 2`);
}

async function readChunks(file: InputFile): Promise<{ text: Uint8Array; binary?: Uint8Array }> {
  const words = async (offset: number, count: number): Promise<number[]> => {
    const bytes = await file.read(offset, count * 4);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    return Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(i * 4, true));
  };
  const chunk = (offset: number, length: number, limit: number): Promise<Uint8Array> => {
    if (!(offset + length <= file.size))
      throw new InputError('the glTF is cut off: a part of it runs past the end of the file');
    if (length > limit) throw overLimit('bytes in a part of a glTF', limit);
    return file.read(offset, length);
  };
  const [magic, version, , textLength] = await words(0, 4);
  if (magic !== GLB_MAGIC) return { text: await chunk(0, file.size, MAX_JSON_BYTES) };
  if (version !== undefined) checkVersion(String(version));
  const text = await chunk(20, textLength, MAX_JSON_BYTES);
  const [binaryLength, type] = await words(20 + textLength, 2);
  return {
    text,
    binary: type === BINARY_CHUNK ? await chunk(28 + textLength, binaryLength, MAX_BINARY_BYTES) : undefined,
  };
}

async function readUri(uri: string, byteLength: number, host: GltfHost): Promise<Uint8Array> {
  let path: string;
  try {
    if (uri.startsWith('data:')) return BufferUtils.createBufferFromDataURI(uri);
    path = decodeURIComponent(uri);
  } catch (error) {
    throw new InputError(`a buffer's address, ${quoted(uri)}, cannot be read: ${messageOf(error)}`);
  }
  if (/^[/\\]|[:\0]/.test(path) || path.split(/[/\\]/).includes('..')) {
    throw new InputError(`the glTF asks for ${quoted(uri)}, which is outside its folder: save it as one .glb file`);
  }
  return (await host.openBeside(path)).read(0, byteLength);
}
