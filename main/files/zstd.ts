import wasm from '@foxglove/wasm-zstd';
import type { Zstd } from '../../core/recording/format';

/** What is left after prediction is mostly noise, so higher levels cost time and save next to nothing. */
const LEVEL = 3;

export async function loadZstd(): Promise<Zstd> {
  await wasm.isLoaded;
  return { compress: (bytes) => wasm.compress(bytes, LEVEL), decompress: wasm.decompress };
}
