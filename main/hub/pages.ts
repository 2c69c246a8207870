import { createReadStream, existsSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import sirv from 'sirv';
import { InputError, messageOf } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import { systemReason } from '../files/disk-file';
import { type Access, urlOf } from './access';
import { type Routes, sendText } from './server';
import { isRecordingName } from './uploads';
import type { Workspace } from './workspace';

/** `address` is the hub's host and port. The demo is framed from `localhost`, which gives it a process of its own. */
export function contentSecurityPolicy(address: string): string {
  const port = address.split(':').at(-1);
  return [
    "default-src 'self'",
    // The dock and the menus add style elements of their own.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ws://${address}`,
    `frame-src http://${address} http://localhost:${port}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** The viewer and the demo, which are no secret, and uploads and downloads, which need the token. */
export function servePages(dist: string | undefined, workspace: Workspace): NonNullable<Routes['http']> {
  const folder = (name: string): ReturnType<typeof sirv> | undefined =>
    dist && existsSync(join(dist, name)) ? sirv(join(dist, name), { etag: true, maxAge: 0 }) : undefined;
  const viewer = folder('renderer');
  const demo = folder('demo');

  return (request, response, access) => {
    const url = urlOf(request);
    response.setHeader(
      'Content-Security-Policy',
      contentSecurityPolicy(new URL(`http://${request.headers.host}`).host),
    );
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Referrer-Policy', 'no-referrer');
    const notFound = (): void => sendText(response, 404, 'not found');
    if (url.pathname === '/file') {
      transfer(request, response, access, workspace).catch((error) => {
        if (response.headersSent) response.destroy();
        else sendText(response.setHeader('Connection', 'close'), 400, systemReason(error) ?? messageOf(error));
      });
    } else if (url.pathname === '/demo') response.writeHead(302, { Location: `/demo/${url.search}` }).end();
    else if (url.pathname.startsWith('/demo/') && demo) {
      request.url = url.pathname.slice('/demo'.length);
      demo(request, response, notFound);
    } else if (viewer) viewer(request, response.setHeader('X-Frame-Options', 'DENY'), notFound);
    else notFound();
  };
}

async function transfer(
  request: IncomingMessage,
  response: ServerResponse,
  access: Access,
  { library, files, playtests }: Workspace,
): Promise<void> {
  const refusal = access.refuseViewer(request);
  if (refusal) return sendText(response, 403, refusal);
  const query = urlOf(request).searchParams;
  if (request.method !== 'POST') {
    const { path, name } = library.file(query.get('id') ?? '');
    response.setHeader('Content-Type', 'application/octet-stream');
    response.setHeader('Content-Disposition', `attachment; filename*=UTF-8''${encodeURIComponent(name)}`);
    return pipeline(createReadStream(path), response);
  }
  const name = (query.get('name') ?? 'upload').slice(0, 255);
  if (!isRecordingName(name) && !(Number(request.headers['content-length']) <= LIMITS.textFileBytes)) {
    throw new InputError(`${name} is over the limit of 2 GiB`);
  }
  const keeper = query.get('for') === 'playtests' ? playtests : files.uploads;
  sendText(response, 200, (await keeper.receive(name, request)).id);
}
