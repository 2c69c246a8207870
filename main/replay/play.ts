import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page, Request } from 'playwright-core';
import { clamp } from '../../core/math/scalar';
import { MAX_WINDOW, type Tape } from '../../core/tape/tape';
import { InputError } from '../../protocol/errors';
import {
  type CallSite,
  HOST_BINDING,
  type HostAnswer,
  type OpenDoor,
  type PlayerMessage,
  type ReplayJob,
} from '../../protocol/tape/job';
import { openBrowser, reasonOf } from './browser';
import { isEvaluated, sourceMapLinks } from './evaluated';
import { addressOf, rulingOn } from './rules';
import { Sources } from './sources';
import { ReplayedTake } from './take';

/** A page that says nothing for this long hangs. One task of a game that is loading may take many seconds. */
const SILENCE_MS = Number(process.env.CAMSCOPE_HANG_SECONDS ?? 30) * 1000;
/** A script that has arrived still has to be compiled. */
const COMPILING_MS = 1500;
const MAX_LISTED = 32;

export interface PlayOptions extends Omit<ReplayJob, 'tape'> {
  /** The folder of the built package. */
  dist: string;
  /** In place of the recorded address. */
  url?: string;
  browserPath?: string;
  signal: AbortSignal;
  /** With the game time that it has reached. */
  onProgress?(time: number): void;
}

export interface Played {
  take: ReplayedTake;
  url: string;
  /** The ways in that the tape does not cover, and what the page was kept from doing. */
  doors: OpenDoor[];
  blocked: string[];
  /** The first that the page threw. */
  pageError?: string;
  /** Why it ended before the tape did. */
  stopped?: string;
}

/** Loads the game as its code is now, and plays a tape to it. It throws if that gives no frames. */
export async function playTape(tape: Tape, options: PlayOptions): Promise<Played> {
  const { dist, url, browserPath, signal, onProgress, ...job } = options;
  const address = addressOf(tape, url);
  const script = await readFile(join(dist, 'lib', 'player.js'), 'utf8');
  const browser = await openBrowser(tape.head, dist, browserPath);
  try {
    signal.throwIfAborted();
    const text = JSON.stringify(JSON.stringify({ ...job, tape: tape.text } satisfies ReplayJob));
    await browser.page.context().addInitScript(`(() => { ${script}; camscopePlayer.play(JSON.parse(${text})); })()`);
    return await new Visit(tape, address, browser.page, options).play();
  } finally {
    await browser.close();
  }
}

/** One load of the game's page. */
class Visit {
  private readonly played: Played;
  private readonly stacks: CallSite[][] = [];
  private readonly loadingScripts = new Set<Request>();
  private scriptCameMs = 0;
  private hasLoaded = false;
  private hasEnded = false;
  private time = 0;
  private end: (failure?: unknown) => void = () => {};
  private silence: NodeJS.Timeout | undefined;

  constructor(
    private readonly tape: Tape,
    private readonly address: URL,
    private readonly page: Page,
    private readonly options: PlayOptions,
  ) {
    this.played = { take: new ReplayedTake(), url: address.href, doors: [], blocked: [] };
  }

  async play(): Promise<Played> {
    const { page, played, address } = this;
    const { signal } = this.options;
    const ended = new Promise<unknown>((resolve) => (this.end = resolve));
    const abort = (): void => this.end(signal.reason);
    signal.addEventListener('abort', abort);
    try {
      await this.guard();
      await page.exposeBinding(HOST_BINDING, (_, text) => this.hear(text).catch(this.end));
      page.on('pageerror', ({ message }) => (played.pageError ??= message.slice(0, 500)));
      page.on('crash', () => this.stop('the page crashed')).on('close', () => this.stop('the browser closed'));
      page.on('dialog', (dialog) => dialog.dismiss().catch(() => {}));
      this.silence = setTimeout(
        () => this.stop(`the page hung: it did nothing for ${SILENCE_MS / 1000} s`),
        SILENCE_MS,
      );
      this.open().catch(this.end);
      signal.throwIfAborted();
      const failure = await ended;
      if (failure) throw failure;
    } finally {
      this.hasEnded = true;
      clearTimeout(this.silence);
      signal.removeEventListener('abort', abort);
    }
    if (played.take.time === undefined) {
      const why = played.stopped ?? (played.pageError ? `the page threw: ${played.pageError}` : 'no game drew in it');
      throw new InputError(`the replay of ${address.href} gave no frames, because ${why}`);
    }
    // A page that has hung would not answer, and one that has closed cannot.
    const asks = !played.stopped && this.stacks.flat().some(({ url }) => isEvaluated(url));
    const links = asks ? await sourceMapLinks(page).catch(() => undefined) : undefined;
    const sources = new Sources((url) => this.read(url), links);
    played.take.sources = await Promise.all(this.stacks.map((stack) => sources.ofStack(stack)));
    return played;
  }

  private async open(): Promise<void> {
    const { href } = this.address;
    const failed = (why: string): InputError =>
      new InputError(
        `the game could not be loaded from ${href} (${why})`,
        'serve it there, or give its address with --url',
      );
    const response = await this.page.goto(href, { waitUntil: 'commit', timeout: 0 }).catch((error) => {
      throw failed(reasonOf(error).replace(/ at \S+$/, ''));
    });
    if (response && !response.ok()) throw failed(`HTTP ${response.status()}`);
  }

  private async guard(): Promise<void> {
    const { page, played, loadingScripts } = this;
    await page.context().route('**/*', (route, request) => {
      const isTop = request.isNavigationRequest() && !isInFrameOf(page, request);
      const leaves = isTop && this.hasLoaded;
      this.hasLoaded ||= isTop;
      const ruling = rulingOn({ method: request.method(), url: request.url(), leaves }, this.address, this.tape);
      if (typeof ruling === 'object' && !played.blocked.includes(ruling.did) && played.blocked.length < MAX_LISTED) {
        played.blocked.push(ruling.did);
        played.doors.push({ did: `${ruling.did}, which a replay may not`, time: this.time, isCertain: true });
      }
      const answered =
        ruling === 'allow'
          ? route.continue()
          : ruling === 'tag'
            ? route.fulfill({
                contentType: 'text/javascript',
                body: '',
                headers: { 'Access-Control-Allow-Origin': '*' },
              })
            : route.abort('aborted');
      // The browser may have closed by then.
      return answered.catch(() => {});
    });
    const came = (request: Request): void => {
      if (loadingScripts.delete(request)) this.scriptCameMs = performance.now();
    };
    page.on('request', (request) => request.resourceType() === 'script' && loadingScripts.add(request));
    page.on('requestfinished', came).on('requestfailed', came);
  }

  private async hear(text: string): Promise<HostAnswer> {
    const { page, played, options } = this;
    if (!this.hasEnded) this.silence?.refresh();
    for (const message of JSON.parse(text) as PlayerMessage[]) {
      if ('text' in message) played.take.addText(message.text);
      else if ('batch' in message) played.take.addBatch(Buffer.from(message.batch, 'base64'));
      else if ('stack' in message) this.stacks.push(message.stack);
      else if ('door' in message) played.doors.push(message.door);
      else if ('end' in message) this.end(message.error && new InputError(message.error));
      else if ('size' in message) {
        const [width, height] = message.size.map((side) => clamp(Math.round(side) || 1, 1, MAX_WINDOW));
        await page.setViewportSize({ width, height });
      } else {
        this.time = message.time;
        options.onProgress?.(message.time);
      }
    }
    return { isLoading: this.loadingScripts.size > 0 || performance.now() - this.scriptCameMs < COMPILING_MS };
  }

  private stop(why: string): void {
    if (!this.hasEnded) this.played.stopped ??= why;
    this.end();
  }

  private async read(url: string): Promise<string | undefined> {
    if (rulingOn({ method: 'GET', url, leaves: false }, this.address, this.tape) !== 'allow') return undefined;
    const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(SILENCE_MS) });
    return response.ok ? response.text() : undefined;
  }
}

/** A window that the page opens has no frame yet when it asks for its address. */
function isInFrameOf(page: Page, request: Request): boolean {
  try {
    return request.frame().page() === page && request.frame() !== page.mainFrame();
  } catch {
    return false;
  }
}
