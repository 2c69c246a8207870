import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path('.'),
  base: './',
  resolve: {
    alias: { 'camscope/agent': path('../agent/browser.ts'), 'camscope/curves': path('../core/curves/index.ts') },
  },
  // Most of the bundle is three.js, which the first frame needs whole.
  build: {
    outDir: path('../dist/demo'),
    emptyOutDir: true,
    target: 'chrome114',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    chunkSizeWarningLimit: 1000,
  },
});
