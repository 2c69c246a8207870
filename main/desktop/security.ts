import { readFile } from 'node:fs/promises';
import { extname, join, normalize, sep } from 'node:path';
import { app, protocol, session } from 'electron';
import { contentSecurityPolicy } from '../hub/pages';

export const VIEWER_ORIGIN = 'app://viewer';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

/** Serves the viewer's files from a scheme of its own, so that it has none of the powers of `file://`. */
export function serveViewer(folder: string, hubAddress: string): void {
  // Writing text to the clipboard on a click is all that the viewer ever asks for.
  const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  protocol.handle('app', async (request) => {
    const { host, pathname } = new URL(request.url);
    const path = normalize(join(folder, pathname));
    const body = host === 'viewer' && path.startsWith(folder + sep) && (await readFile(path).catch(() => undefined));
    if (!body) return new Response('not found', { status: 404 });
    const headers = {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': contentSecurityPolicy(hubAddress),
    };
    return new Response(body, { headers });
  });
}
