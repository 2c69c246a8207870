import { defineConfig } from 'vite';

/** What games import: `camscope/agent`, `camscope/agent/three` and `camscope/curves`. */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: 'dist/lib',
    target: 'es2022',
    minify: false,
    lib: {
      entry: {
        'agent-browser': 'agent/browser.ts',
        'agent-node': 'agent/node.ts',
        'agent-three': 'agent/three/index.ts',
        curves: 'core/curves/index.ts',
      },
      formats: ['es', 'cjs'],
    },
    rollupOptions: { external: ['ws'] },
  },
});
