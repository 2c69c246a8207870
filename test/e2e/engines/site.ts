import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { ROOT } from '../../support/command';

/** Serves pages of games. Each is a bundle that leaves no global of its engine, as a game of one's own would. */
export async function startSite(entries: Record<string, string>) {
  const outDir = mkdtempSync(join(tmpdir(), 'camscope-site-'));
  const bundle = (names: string[], alias = {}) =>
    build({
      root: ROOT,
      configFile: false,
      logLevel: 'error',
      resolve: { alias },
      build: {
        outDir,
        emptyOutDir: false,
        minify: false,
        reportCompressedSize: false,
        rollupOptions: {
          input: Object.fromEntries(names.map((name) => [name, ROOT + entries[name]])),
          output: { entryFileNames: '[name].js' },
        },
      },
    });
  const [old, others] = [true, false].map((is) => Object.keys(entries).filter((name) => (name === 'phaser3') === is));
  await bundle(others);
  if (old.length > 0) await bundle(old, { phaser: 'phaser3' });
  const server = await preview({ configFile: false, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  let pages = 0;
  return {
    outDir,
    /** The address of a new page with this title, these tags in its head, and then an entry's script. */
    page(title: string, head: string, entry?: string) {
      const name = `page-${pages++}.html`;
      const script = entry ? `<script type="module" src="/${entry}.js"></script>` : '';
      const body = `<body style="margin: 0; height: 100vh; overflow: hidden">${script}`;
      writeFileSync(
        join(outDir, name),
        `<!doctype html><title>${title}</title><link rel="icon" href="data:,">${head}${body}`,
      );
      return server.resolvedUrls.local[0] + name;
    },
    async stop() {
      await server.close();
      rmSync(outDir, { recursive: true, force: true });
    },
  };
}
