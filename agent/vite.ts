import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { SAVED_AT_PATH } from '../protocol/tape/job';

const SCRIPT_PATH = '/@camscope/auto.js';

export interface PluginOptions {
  /** Defaults to `ws://127.0.0.1:7420/agent`. */
  url?: string;
  /** Defaults to the page's title. */
  name?: string;
  /** With `false`, no stills of the game's picture are recorded. */
  pictures?: boolean;
  /** With `false`, no tape is recorded, and the play cannot be replayed. */
  tape?: boolean;
  /** Keys of `localStorage` that the game's state depends on, to be kept with the tape. */
  storage?: string[];
  /** For a game whose unit is not a metre. */
  unitsPerMeter?: number;
}

interface Reply {
  setHeader(name: string, value: string): unknown;
  end(text: string): unknown;
}

type Middleware = (request: { url?: string }, response: Reply, next: () => void) => void;

/** A Vite plugin by its shape, so that any version of Vite takes it. */
export interface Plugin {
  name: string;
  apply: 'serve';
  configureServer(server: {
    middlewares: { use(middleware: Middleware): unknown };
    watcher: { on(event: 'change', listener: () => void): unknown };
  }): void;
  transformIndexHtml(): { tag: string; attrs: Record<string, string | boolean>; injectTo: 'head-prepend' }[];
}

/** Puts the script tag into each page of the dev server. A build holds none of it. */
export default function camscope({ url, name, pictures, tape, storage, unitsPerMeter }: PluginOptions = {}): Plugin {
  // Vite leaves out an attribute that is `false`, and would spell out an `undefined`.
  const attrs = {
    src: SCRIPT_PATH,
    'data-url': url ?? false,
    'data-name': name ?? false,
    'data-pictures': pictures === false && 'off',
    'data-tape': tape === false && 'off',
    'data-storage': storage?.join(',') ?? false,
    'data-units-per-meter': unitsPerMeter?.toString() ?? false,
  };
  return {
    name: 'camscope',
    apply: 'serve',
    configureServer({ middlewares, watcher }) {
      const script = readFileSync(createRequire(import.meta.url).resolve('camscope/auto.js'), 'utf8');
      let savedAt = Date.now();
      watcher.on('change', () => (savedAt = Date.now()));
      middlewares.use((request, response, next) => {
        if (request.url === SAVED_AT_PATH) response.end(String(savedAt));
        else if (request.url !== SCRIPT_PATH) next();
        else {
          response.setHeader('Content-Type', 'text/javascript; charset=utf-8');
          response.end(script);
        }
      });
    },
    transformIndexHtml: () => [{ tag: 'script', attrs, injectTo: 'head-prepend' }],
  };
}
