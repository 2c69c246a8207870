import type { ConnectOptions, Scope } from '../api';
import { disabledScope } from '../disabled';
import { IN_PAGE, PAGE_KEY, type TaggedPage } from '../in-page';
import { addEngine } from '../kit/attach';
import { Attachment } from '../kit/attachment';
import type { Adapter, Options } from '../kit/engine';
import type { Undo } from '../kit/patch';
import { plainTimekeeper } from '../kit/timekeeper';
import { later } from '../platform';
import { openScope, urlOf } from '../scope';
import type { Tape } from '../tape/tape';
import { announce } from '../tuning/page-tuning';
import { ADAPTERS, type Searcher, SOUGHT, search } from './search';

/** Milliseconds after the page has loaded. The search goes on, for a game that starts later. */
const PATIENCE_MS = 4000;
/** Renderers and controls that are kept until the first draw says whose they are. */
const MAX_PARTS = 16;

/** A page that has the tag. It looks for an engine, and makes the scope that the game asks for, so that it gets the tape. */
export class Page implements TaggedPage, Searcher {
  private attachment: Attachment | undefined;
  private searching: Undo[] = [];
  private adapter: Adapter | undefined;
  private parts: object[] = [];
  /** A run of its own says that nothing was found, since the game's must begin with its engine's axes. */
  private messenger: Scope | undefined;

  private hasConnected = false;

  static install(options: Options, tape: Tape | undefined): void {
    Object.defineProperty(globalThis, PAGE_KEY, { value: new Page(options, tape), configurable: true });
  }

  private constructor(
    private readonly options: Options,
    private readonly tape: Tape | undefined,
  ) {
    this.open(true);
    this.guard(() => (this.searching = search(this)));
    const wait = (): unknown => later(() => this.guard(() => this.sayNothingFound()), PATIENCE_MS);
    if (document.readyState === 'complete') wait();
    else addEventListener('load', wait, { once: true });
  }

  get hasEngine(): boolean {
    return this.attachment?.engine !== undefined || this.attachment?.isClosed === true;
  }

  guard(work: () => void): void {
    this.attachment?.guard(work);
  }

  found(adapter: Adapter, options: object): void {
    this.start(adapter, options, true);
  }

  foundPart(part: object): void {
    if (this.adapter?.name === 'three') this.attachment?.engine?.configure?.(part);
    else this.parts = [...this.parts, part].slice(-MAX_PARTS);
  }

  attach(engine: string, options: object): Scope {
    const adapter = ADAPTERS.find(({ name }) => name === engine);
    if (!adapter) {
      console.warn(`camscope: the script tag is of an older Camscope, which does not know ${engine}`);
      return disabledScope();
    }
    if (this.adapter && this.adapter !== adapter) void this.attachment?.scope.close();
    if (this.attachment?.isClosed) this.open(false);
    return this.start(adapter, options, false);
  }

  connect(options: ConnectOptions | undefined): Scope {
    const tape = this.hasConnected ? undefined : this.tape;
    let scope = disabledScope();
    this.guard(() => {
      void this.attachment?.scope.close(0);
      void this.messenger?.close(0);
      const workings = openScope(options, tape?.transport ?? IN_PAGE);
      if (!workings) return;
      if (tape?.isReplay === false) workings.hello.capabilities?.push('tape');
      tape?.bind(workings);
      workings.link.dialFrom(urlOf(options));
      scope = workings.scope;
      this.hasConnected = true;
    });
    Object.assign(globalThis, { camscope: scope });
    announce(options?.enabled === false ? { disabled: scope } : { live: scope });
    return scope;
  }

  private open(isFirstScript: boolean): void {
    const { tape } = this;
    const timekeeper = tape ?? plainTimekeeper(isFirstScript);
    timekeeper.own(() => (this.attachment = Attachment.open(this.options, timekeeper, tape?.transport)));
    if (this.attachment) {
      this.attachment.hasTape = tape?.isReplay === false;
      this.attachment.onStop(() => this.stopSearching());
      tape?.bind(this.attachment.workings, this.attachment);
    }
    Object.assign(globalThis, { camscope: this.attachment?.scope ?? disabledScope() });
  }

  private start(adapter: Adapter, options: Options, isGuess: boolean): Scope {
    const { attachment } = this;
    if (!attachment) return disabledScope();
    void this.messenger?.close(0);
    this.adapter = adapter;
    if (!attachment.engine) attachment.addOptions({ name: this.name() });
    const scope = addEngine(attachment, adapter, options as never, isGuess);
    if (adapter.name !== 'three') this.stopSearching();
    for (const part of this.parts.splice(0)) this.foundPart(part);
    return scope;
  }

  private name(): string {
    return this.options.name ?? (document.title.trim() || 'game');
  }

  private stopSearching(): void {
    for (const undo of this.searching.splice(0)) this.guard(undo);
  }

  private sayNothingFound(): void {
    if (this.hasEngine) return;
    const workings = openScope({ name: this.name() }, IN_PAGE);
    this.messenger = workings?.scope;
    workings?.link.dialFrom(urlOf(this.options));
    workings?.recorder.warn(
      `no game has been found in this page yet. It looked for ${SOUGHT}. One that starts later, as from a menu, is still found. The tag must come before the game's own scripts, in the page or frame that has the canvas. For any other engine, use connect from camscope/agent`,
    );
  }
}
