import { toJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { TapeMessage } from '../../protocol/messages';
import { STEPS_PER_MS, type Step, TAPE_VERSION, type TapeHead, type Value } from '../../protocol/tape/format';
import { TapeWriter } from '../../protocol/tape/writer';
import { IN_PAGE } from '../in-page';
import { earFor } from '../kit/input';
import { wrap } from '../kit/patch';
import type { Socket, Transport } from '../platform';
import type { Workings } from '../workings';
import { EVENT_TYPES, isPrivate, loadProgress, selectorOf, valuesOf } from './events';
import { watchLoads } from './loads';
import { TurnRandom } from './random';
import { type Delivery, Tape } from './tape';

/** The last turn that fits may be an order with a whole camera path in it. */
const LAST_TURN_ROOM = 2 ** 19;
const MAX_GAMEPADS = 4;
const MAX_ORIGINS = 64;
/** Orders that change a game. Those of time do so only where it runs its own frames: the ticks show them otherwise. */
const CHANGING = /^\{"type":"(edit|run|target)"/;
const TIMING = /^\{"type":"(control|step|release)"/;

function headOf(storageKeys: string[]): TapeHead {
  const stored = storageKeys.map((key) => [key, localStorage.getItem(key)]).filter(([, value]) => value !== null);
  return {
    url: location.href,
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    width: innerWidth,
    height: innerHeight,
    pixelRatio: devicePixelRatio,
    hasTouch: navigator.maxTouchPoints > 0,
    userAgent: navigator.userAgent,
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    epochMs: Math.round(Date.now() - performance.now()),
    storage: Object.fromEntries(stored),
  };
}

/** Records all that comes into a page, from its first script on. It lets everything through at once. */
export class Recording extends Tape<number> {
  readonly isReplay = false;
  readonly transport: Transport = { ...IN_PAGE, open: (url) => this.overhear(IN_PAGE.open(url)) };
  /** Nothing once the tape is full. The doors then only pass things on. */
  private writer: TapeWriter | undefined;
  private readonly dice: TurnRandom;
  private readonly step: Step = { seconds: 0, held: false, wasHidden: false };
  /** All of the tape that has been taken from the writer. */
  private text = '';
  private turns = 0;
  private lock: Element | null = null;
  private last: { target?: EventTarget; selector: string } = { selector: '' };

  constructor(storageKeys: string[]) {
    super();
    const head = headOf(storageKeys);
    this.writer = new TapeWriter(head);
    this.dice = new TurnRandom(head.seed);
    this.beginScript('');
    for (const type of EVENT_TYPES)
      earFor(type).addEventListener(type, (event) => this.hear(event), { capture: true, passive: true });
    this.holdTime();
    watchLoads(this);
    this.watchTimers();
    this.watchGamepads();
    this.watchOrigins();
  }

  /** Each batch of frames follows the part of the tape that made it. A hub that comes late gets all earlier parts as one. */
  bind({ recorder, link, tunables }: Workings): void {
    // Typing stays off the tape, so a number typed into the game's panel goes on it as an edit.
    tunables.onEditedInGame = (path, value) => {
      if (window.event !== this.event) this.beginTurn()?.order(toJson({ type: 'edit', id: 0, path, value }));
    };
    let sent = 0;
    let wasFull = false;
    recorder.beforeBatch = () => {
      const part = this.writer?.take() ?? '';
      const unsent = sent < this.text.length ? this.text.slice(sent) + part : part;
      this.text += part;
      const [at, whole, full] = [sent, this.text, this.writer ? undefined : true];
      if (!unsent && (wasFull || !full)) return;
      sent = whole.length;
      wasFull = full === true;
      const texts = (serial: number, _: boolean, isStart?: boolean): string[] => {
        const [from, text] = isStart ? [0, whole] : [at, unsent];
        const version = from === 0 ? TAPE_VERSION : undefined;
        return [JSON.stringify({ type: 'tape', version, at: from, text, full, serial } satisfies TapeMessage)];
      };
      link.backlog.add({ key: 'tape', texts }, 1, unsent.length);
      if (full) recorder.warn('the tape is full, so play from here on cannot be replayed. A reload starts a new one');
    };
  }

  request(door: string, detail: Value): number {
    return this.enter(door).writer?.request(door, detail) ?? -1;
  }

  arrive(ticket: number, delivery: Delivery): void {
    this.beginTurn()?.arrival(ticket);
    if (typeof delivery !== 'function') this.event = delivery;
    else {
      this.linger();
      delivery();
    }
  }

  answer(live: boolean): boolean {
    this.enter('answer').writer?.answer(live);
    return live;
  }

  protected now(): number {
    const steps = Math.round((this.loop?.clock ?? this.real).now() * STEPS_PER_MS);
    this.room()?.now(steps);
    return steps / STEPS_PER_MS;
  }

  protected dateNow(): number {
    const ms = (this.loop?.clock ?? this.real).dateNow();
    this.room()?.date(ms);
    return ms;
  }

  protected random(): number {
    return this.dice.next();
  }

  protected beginTick(timestampMs: number, hasCallbacks: boolean): number | undefined {
    const { loop, step } = this;
    const gameMs = loop ? loop.listener.begin(timestampMs, hasCallbacks, step) : hasCallbacks ? timestampMs : undefined;
    if (gameMs === undefined) return undefined;
    const steps = Math.round(gameMs * STEPS_PER_MS);
    this.beginTurn()?.tick(steps, hasCallbacks, loop && step);
    this.noteLock();
    return steps / STEPS_PER_MS;
  }

  protected beginScript(sign: string): void {
    this.beginTurn()?.script(sign);
  }

  private beginTurn(): TapeWriter | undefined {
    this.dice.begin(this.turns++);
    return this.room();
  }

  private room(): TapeWriter | undefined {
    if (this.writer && this.writer.length > LIMITS.tapeLength - LAST_TURN_ROOM) {
      this.text += this.writer.take();
      this.writer = undefined;
    }
    return this.writer;
  }

  /** An event inside a turn is the game's own doing, and will be again. */
  private hear(event: Event): void {
    const [target] = event.composedPath();
    if (this.isInTurn || this.isOwn || isPrivate(event, target)) return;
    if (target !== this.last.target) this.last = { target, selector: selectorOf(target) };
    this.beginTurn()?.event(event.type, this.last.selector, valuesOf(event, target));
    this.event = event;
    this.noteLock();
    this.writer?.state('loaded', [loadProgress()]);
    if (event.type === 'resize') this.writer?.state('size', [innerWidth, innerHeight]);
    else if (event.type === 'visibilitychange') this.writer?.state('hidden', [document.hidden]);
    else if ('gamepad' in event)
      this.noteGamepad((event as GamepadEvent).gamepad.index, (event as GamepadEvent).gamepad);
  }

  private noteLock(): void {
    const lock = document.pointerLockElement ?? null;
    if (lock !== this.lock) this.writer?.state('lock', [lock && selectorOf(lock)]);
    this.lock = lock;
  }

  private noteGamepad(index: number, pad: Gamepad | null | undefined): void {
    const state = pad?.connected
      ? [
          pad.id,
          pad.mapping,
          pad.axes.length,
          pad.buttons.length,
          ...pad.axes,
          ...pad.buttons.map(({ value }) => value),
        ]
      : [null];
    this.writer?.state(`gamepad ${index}`, state.slice(0, 48));
  }

  private watchGamepads(): void {
    if (!navigator.getGamepads) return;
    wrap<Navigator['getGamepads']>(navigator, 'getGamepads', (original) => () => {
      const pads = original.call(navigator);
      for (let i = 0; i < MAX_GAMEPADS; i++) this.noteGamepad(i, pads[i]);
      return pads;
    });
  }

  private watchTimers(): void {
    for (const door of ['setTimeout', 'setInterval']) {
      wrap<(callback: unknown, delay?: number, ...args: unknown[]) => unknown>(
        globalThis,
        door,
        (set) =>
          (callback, delay, ...args) => {
            if (this.isOwn || typeof callback !== 'function') return set(callback, delay, ...args);
            const ticket = this.request(door, Number(delay) || 0);
            return set(() => this.arrive(ticket, () => callback.apply(globalThis, args)), delay);
          },
      );
    }
  }

  /** A replay may load from where the recording did. */
  private watchOrigins(): void {
    const origins = new Set([location.origin]);
    new PerformanceObserver((list) => {
      for (const { name } of list.getEntries()) {
        const [origin] = /^https?:\/\/[^/]+/.exec(name) ?? [];
        if (!origin || origins.has(origin) || origins.size > MAX_ORIGINS) continue;
        origins.add(origin);
        this.writer?.state('origin', [origin]);
      }
    }).observe({ type: 'resource', buffered: true });
  }

  private overhear(socket: Socket): Socket {
    const order = (text: string, obey: () => void): void => {
      if (CHANGING.test(text) || (!this.loop && TIMING.test(text))) {
        this.beginTurn()?.order(text);
        this.linger();
        obey();
      } else this.own(obey);
    };
    wrap<(type: string, listener: (event: { data?: unknown }) => void) => void>(
      socket,
      'addEventListener',
      (add) => (type, listener) =>
        add.call(socket, type, (event) =>
          order(type === 'close' ? '{"type":"release"}' : String(event.data), () => listener(event)),
        ),
    );
    return socket;
  }
}
