import { AnyMap, LEAST_UPPER_BOUND, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { WriteSample } from '../../protocol/frame';
import type { CallSite } from '../../protocol/tape/job';
import { parseUrl } from '../hub/access';

/** A name this short was made by a minifier. */
const MINIFIED = /(^|\.)[\w$]{1,2}$/;
/** From the start of a function to its name there are at most the words `async function* `. */
const COLUMNS_TO_NAME = [0, 1, 7];
const LIBRARY = /(^|\/)node_modules\//;

export type Source = Required<Pick<WriteSample, 'name' | 'file' | 'line'>>;

/** Takes places in the code that a browser ran back to the game's own files. */
export class Sources {
  private readonly maps = new Map<string, Promise<TraceMap | undefined>>();

  /** `read` gives nothing for an address that a replay may not load. `links` lead to the maps of evaluated code. */
  constructor(
    private readonly read: (url: string) => Promise<string | undefined>,
    private readonly links: ReadonlyMap<string, string> = new Map(),
  ) {}

  /** The innermost call that is not in a library, or failing that, the innermost. */
  async ofStack(stack: CallSite[]): Promise<Source> {
    const sources = await Promise.all(stack.map((site) => this.ofSite(site)));
    return sources.find(({ file }) => !LIBRARY.test(file)) ?? sources[0];
  }

  private async ofSite({ name, url, line, column, start }: CallSite): Promise<Source> {
    if (!this.maps.has(url))
      this.maps.set(
        url,
        this.mapOf(url).catch(() => undefined),
      );
    const map = await this.maps.get(url);
    const place = map && originalPositionFor(map, { line, column: column - 1 });
    if (!map || !place?.source) return { name, file: fileOf(url), line };
    const [given] = COLUMNS_TO_NAME.flatMap(
      (ahead) =>
        originalPositionFor(map, { line: start[0], column: start[1] - 1 + ahead, bias: LEAST_UPPER_BOUND }).name ?? [],
    );
    return { name: (MINIFIED.test(name) && given) || name, file: fileOf(place.source), line: place.line };
  }

  private async mapOf(url: string): Promise<TraceMap | undefined> {
    const link =
      this.links.get(url) ??
      [...((await this.read(url)) ?? '').matchAll(/^\/\/[#@] sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
    if (!link) return undefined;
    const address = new URL(link, url);
    const isInline = address.protocol === 'data:';
    const text = isInline ? await (await fetch(address)).text() : await this.read(address.href);
    return text ? new AnyMap(text, isInline ? url : address.href) : undefined;
  }
}

function fileOf(url: string): string {
  const parsed = parseUrl(url);
  return parsed ? parsed.pathname.replace(/^\/(@fs)?/, '') || 'index.html' : url;
}
