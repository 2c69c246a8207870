import type { Tape } from '../../core/tape/tape';
import { InputError } from '../../protocol/errors';
import { isLoopback, parseUrl } from '../hub/access';

/** Where a replay may go. A recording comes from anyone, and a replay clicks what the player clicked. */

/** `given` is one that the user has named. */
export function addressOf({ head }: Tape, given: string | undefined): URL {
  const text = given ?? head.url;
  const url = parseUrl(text);
  const isWeb = url?.protocol === 'http:' || url?.protocol === 'https:';
  if (url && given !== undefined && (isWeb || url.protocol === 'file:')) {
    // A game's query, such as `?level=2`, holds wherever it is served.
    if (!/[?#]/.test(given)) url.search = parseUrl(head.url)?.search ?? '';
    return url;
  }
  if (given !== undefined)
    throw new InputError(`${given} is not the address of a page, such as http://localhost:5173/`);
  if (url && isWeb && isLoopback(url.hostname)) return url;
  throw new InputError(
    `it was recorded at ${text.slice(0, 200)}, and a replay goes by itself only to an address on this machine`,
    "give the game's address with --url",
  );
}

export interface Asked {
  method: string;
  url: string;
  /** It would take the page elsewhere, or open another. */
  leaves: boolean;
}

/** `tag` is the script of a hub, which need not be running. Anything else is why the request is blocked. */
export function rulingOn(
  { method, url, leaves }: Asked,
  page: URL,
  { origins }: Tape,
): 'allow' | 'tag' | { did: string } {
  const { origin, pathname, protocol } = new URL(url);
  const isOwn = origin === page.origin && protocol === page.protocol;
  const shown = `${protocol === 'file:' ? 'file://' : origin}${pathname}`.slice(0, 200);
  if (method !== 'GET' && method !== 'HEAD') return { did: `tried to ${method} to ${shown}` };
  if (leaves) return { did: `tried to go to ${shown}` };
  if (!isOwn && pathname === '/auto.js') return 'tag';
  return isOwn || origins.includes(origin) ? 'allow' : { did: `tried to load ${shown}` };
}
