import wasm from '@foxglove/wasm-zstd';
import type { Codecs } from '../../core/recording/format';

/** What is left after prediction is mostly noise, so higher levels cost time and save next to nothing. */
const LEVEL = 3;

export async function loadCodecs(): Promise<Codecs> {
  await wasm.isLoaded;
  return { compress: (bytes) => wasm.compress(bytes, LEVEL), decompress: wasm.decompress };
}
