import { defineConfig, type UserConfig } from 'vite';

/** What games import. */
const MODULES: UserConfig['build'] = {
  minify: false,
  lib: {
    entry: {
      'agent-browser': 'agent/browser.ts',
      'agent-node': 'agent/node.ts',
      'agent-three': 'agent/three/index.ts',
      'agent-babylon': 'agent/babylon/index.ts',
      'agent-playcanvas': 'agent/playcanvas/index.ts',
      'agent-phaser': 'agent/phaser/index.ts',
      'agent-gui': 'agent/gui/index.ts',
      react: 'agent/react/index.ts',
      tuning: 'agent/tuning/index.ts',
      curves: 'core/curves/index.ts',
    },
    formats: ['es', 'cjs'],
  },
  rollupOptions: { external: ['ws', 'react'] },
};

/** What the script tag loads. It is in ASCII, so that the page's own encoding does not matter. */
const SCRIPT: UserConfig['build'] = {
  emptyOutDir: false,
  lib: { entry: 'agent/auto/index.ts', formats: ['iife'], name: 'camscopeAuto', fileName: () => 'auto.js' },
};

/** What a replay puts into the page. */
const PLAYER: UserConfig['build'] = {
  emptyOutDir: false,
  lib: { entry: 'agent/player/start.ts', formats: ['iife'], name: 'camscopePlayer', fileName: () => 'player.js' },
};

/** Vite 5 and older load the config of a package that is no module with `require`. */
const PLUGIN: UserConfig['build'] = {
  emptyOutDir: false,
  minify: false,
  lib: { entry: { vite: 'agent/vite.ts' }, formats: ['es', 'cjs'] },
  // As Node's code, it keeps its own address in both formats, and finds the script from there.
  rollupOptions: { external: [/^node:/], platform: 'node' },
};

const BUILDS: Record<string, UserConfig['build']> = {
  modules: MODULES,
  script: SCRIPT,
  player: PLAYER,
  plugin: PLUGIN,
};

export default defineConfig(({ mode }) => ({
  publicDir: false,
  build: { outDir: 'dist/lib', target: 'es2022', ...BUILDS[mode] },
  plugins:
    mode === 'script' ? [{ name: 'ascii', generateBundle: (_, files) => void Object.values(files).map(toAscii) }] : [],
}));

function toAscii(file: { type: string; code?: string }): void {
  file.code &&= file.code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
