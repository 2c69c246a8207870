import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

const require = createRequire(import.meta.url);

/** These libraries look for their WebAssembly beside the file that they are bundled into. */
const WASM_FILES = ['@foxglove/wasm-zstd/dist/wasm-zstd.wasm', 'draco3dgltf/draco_decoder_gltf.wasm'];

const copyWasm: Plugin = {
  name: 'copy-wasm',
  generateBundle() {
    for (const file of WASM_FILES) {
      this.emitFile({ type: 'asset', fileName: basename(file), source: readFileSync(require.resolve(file)) });
    }
  },
};

/** CommonJS, since a sandboxed preload must be, and all in one folder, so that `__dirname` is the same everywhere. */
const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } as const;

/** The notices of the libraries and fonts in a bundle go beside it. */
const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

export default defineConfig({
  main: {
    plugins: [copyWasm],
    build: {
      outDir: 'dist/main',
      target: 'node18',
      license,
      rollupOptions: {
        input: {
          cli: 'main/cli/index.ts',
          desktop: 'main/desktop/index.ts',
          'hub-process': 'main/desktop/hub-process.ts',
          'replay-window': 'main/desktop/replay-window.ts',
          'replay-process': 'main/replay/process-main.ts',
          'index-thread': 'main/hub/index-thread.ts',
          'check-thread': 'main/check/check-thread.ts',
          'decode-thread': 'main/files/decode-thread.ts',
          'convert-thread': 'main/files/convert-thread.ts',
        },
        external: [/\.wasm$/],
        output: { ...commonJs, banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '') },
      },
    },
  },
  preload: {
    build: { outDir: 'dist/preload', rollupOptions: { input: 'preload/index.ts', output: commonJs } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      outDir: resolve('dist/renderer'),
      target: 'chrome114',
      license,
      minify: true,
      // The content security policy allows no fonts or scripts in data URLs.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 4000,
      rollupOptions: { input: 'renderer/index.html' },
    },
  },
});
