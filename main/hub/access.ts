import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

export interface AccessOptions {
  /** The address to listen on. */
  host: string;
  /** Origins beyond loopback from which a page may be a game. */
  allowOrigins?: string[];
  /** What games must present. One is made up when the hub listens beyond loopback. */
  token?: string;
}

export interface Refusal {
  reason: string;
  flagAdvice?: string;
  /** That of a page that allowing it would let in. */
  origin?: string;
}

export function newToken(): string {
  return randomBytes(18).toString('base64url');
}

export function isLoopback(host: string): boolean {
  const name = host.replace(/^\[|\]$/g, '').toLowerCase();
  return (
    name === 'localhost' ||
    name.endsWith('.localhost') ||
    name === '::1' ||
    (isIP(name) === 4 && name.startsWith('127.'))
  );
}

export function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

export function urlOf(request: IncomingMessage): URL {
  return parseUrl(`http://hub${request.url}`) ?? new URL('http://hub/invalid');
}

/** Who may do what. Each check gives the reason for a refusal, or nothing. */
export class Access {
  readonly viewerToken = newToken();
  /** Not the viewer's: a game may submit data, and must not be able to read any. */
  readonly agentToken: string | undefined;

  readonly allowedOrigins: Set<string>;

  constructor(private readonly options: AccessOptions) {
    this.allowedOrigins = new Set(options.allowOrigins);
    this.agentToken = options.token ?? (isLoopback(options.host) ? undefined : newToken());
  }

  /** A page can make its own domain resolve to this machine, but it cannot change the name that it asks for. */
  refuseHost(request: IncomingMessage): string | undefined {
    const name = parseUrl(`http://${request.headers.host ?? ''}`)?.hostname;
    if (name && isLoopback(name)) return undefined;
    const ownNames = [this.options.host, hostname(), `${hostname()}.local`].map((own) => own.toLowerCase());
    const own = name && (isIP(name.replace(/^\[|\]$/g, '')) || ownNames.includes(name));
    return own && !isLoopback(this.options.host) ? undefined : 'the Host header does not name this machine';
  }

  refuseAgent(request: IncomingMessage): string | undefined {
    if (this.agentToken === undefined || presents(request, this.agentToken)) return undefined;
    return "a game must put the hub's token in its URL";
  }

  refuseOrigin(request: IncomingMessage): Refusal | undefined {
    const { origin, host } = request.headers;
    if (origin === undefined || origin === `http://${host}` || this.allowedOrigins.has(origin)) {
      return undefined;
    }
    // Clients built on libwebsockets give the host that they dial. A page's origin always has a scheme.
    if (origin !== 'null' && [host, host?.replace(/:\d+$/, '')].includes(origin)) return undefined;
    const page = parseUrl(origin);
    if (page && isLoopback(page.hostname)) return undefined;
    const shown = origin.slice(0, 200);
    return {
      reason: `a page at ${shown} tried to connect as a game`,
      flagAdvice: `if it is yours, start Camscope with --allow-origin ${shown}`,
      // Any site can make a page whose origin is `null`.
      origin: page && `${page.protocol}//${page.host}` === shown ? shown : undefined,
    };
  }

  refuseViewer(request: IncomingMessage): string | undefined {
    return presents(request, this.viewerToken) ? undefined : "a viewer needs the hub's token";
  }
}

function presents(request: IncomingMessage, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(urlOf(request).searchParams.get('token') ?? ''), digest(token));
}
