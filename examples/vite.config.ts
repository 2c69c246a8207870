import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import camscope from '../agent/vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const folders = readdirSync(path('.'), { withFileTypes: true }).filter((entry) =>
  existsSync(path(`${entry.name}/index.html`)),
);

/** `npx vite examples` serves each folder as a page. The plugin's script is that of the last `npm run build`. */
export default defineConfig({
  root: path('.'),
  cacheDir: path('../node_modules/.vite-examples'),
  plugins: [camscope()],
  resolve: {
    alias: {
      'camscope/agent/three': path('../agent/three/index.ts'),
      'camscope/react': path('../agent/react/index.ts'),
    },
  },
  build: {
    outDir: path('../dist/examples'),
    rollupOptions: { input: folders.map(({ name }) => path(`${name}/index.html`)) },
  },
});
