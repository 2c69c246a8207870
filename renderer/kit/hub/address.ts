import type { Bridge } from '../../../protocol/bridge';

const query = new URLSearchParams(location.search);

/** The desktop app's dialogs and menus. A browser has none. */
export const bridge = (window as { camscope?: Bridge }).camscope;

/** The hub's host and port. */
export const hubAddress = (bridge && query.get('hub')) || location.host;
export const hasToken = query.has('token');
export const startsWithDemo = query.has('demo');

export function hubUrl(scheme: 'ws' | 'http', path: string, parameters: Record<string, string> = {}): string {
  return `${scheme}://${hubAddress}${path}?${new URLSearchParams({ token: query.get('token') ?? '', ...parameters })}`;
}
