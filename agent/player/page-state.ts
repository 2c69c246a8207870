import { type Cause, EVENT_FIELDS, STEPS_PER_MS, type TapeHead, type Value } from '../../protocol/tape/format';
import { replace, wrap } from '../kit/patch';
import { EXTRA, INTO_SHADOW, type TapedTouch } from '../tape/events';

/** A gamepad's button counts as pressed past this much of its travel, as in Chromium. */
const PRESSED_FROM = 30 / 255;

const KINDS: [RegExp, new (type: string, init: never) => Event][] = [
  [/pointer(?!lock)|^(click|auxclick|contextmenu)/, PointerEvent],
  [/^(mouse|dblclick)/, MouseEvent],
  [/^wheel/, WheelEvent],
  [/^key/, KeyboardEvent],
  [/^(focus|blur)/, FocusEvent],
];
const STAYS_PUT = /enter$|leave$|^(focus|blur|resize|gamepad)/;

function find(selector: string): EventTarget | undefined {
  if (selector === 'window') return globalThis;
  if (selector === 'document') return document;
  let found: Element | null | undefined;
  try {
    for (const part of selector.split(INTO_SHADOW)) found = (found ? found.shadowRoot : document)?.querySelector(part);
  } catch {
    // A damaged tape may hold any text.
  }
  return found ?? undefined;
}

function fix(owner: object, key: string, get: () => unknown): void {
  Object.defineProperty(owner, key, { get, configurable: true });
}

/** The page as the tape has it: its pointer lock, its gamepads and its storage, and the events that it got. */
export class PageState {
  private lock: EventTarget | undefined;
  private isHidden = false;
  private readonly pads: (object | null)[] = [null, null, null, null];

  constructor({ storage }: TapeHead) {
    const captures = new Map<number, unknown>();
    for (const [key, value] of Object.entries(storage)) localStorage.setItem(key, value);
    fix(document, 'pointerLockElement', () => this.lock ?? null);
    fix(document, 'hidden', () => this.isHidden);
    fix(document, 'visibilityState', () => (this.isHidden ? 'hidden' : 'visible'));
    replace(navigator, 'getGamepads', () => [...this.pads]);
    for (const name of ['requestPointerLock', 'requestFullscreen']) replace(Element.prototype, name, async () => {});
    replace(document, 'exitPointerLock', () => {});
    // The browser knows none of the tape's pointers, and would throw.
    Object.assign(Element.prototype, {
      setPointerCapture(id: number): void {
        captures.set(id, this);
      },
      releasePointerCapture: (id: number): void => void captures.delete(id),
      hasPointerCapture(id: number): boolean {
        return captures.get(id) === this;
      },
    });
    addEventListener('lostpointercapture', ({ pointerId }) => captures.delete(pointerId), true);
  }

  set(name: string, values: Value[], ms: number): void {
    const [first] = values;
    if (name === 'lock') this.lock = first === null ? undefined : (find(String(first)) ?? document.body);
    else if (name === 'hidden') this.isHidden = first === true;
    else if (/^gamepad \d$/.test(name)) {
      const index = Number(name.at(-1));
      const [id, mapping, axisCount, buttonCount, ...numbers] = values as [Value, Value, number, number, ...number[]];
      const buttons = numbers
        .slice(axisCount, axisCount + buttonCount)
        .map((value) => ({ value, pressed: value > PRESSED_FROM, touched: value > 0 }));
      const axes = numbers.slice(0, axisCount);
      this.pads[index] = id === null ? null : { id, index, mapping, connected: true, timestamp: ms, axes, buttons };
    }
  }

  /** An event, and where it goes. If its element is gone, that is whatever is in its place. */
  make({ type, target: selector, values }: Extract<Cause, { kind: 'event' }>): [Event, EventTarget] {
    const fields: Record<string, unknown> = Object.fromEntries(EVENT_FIELDS.map((field, i) => [field, values[i]]));
    fields.timeStamp = Number(fields.timeStamp) / STEPS_PER_MS;
    const Kind = KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? Event;
    const init = { ...fields, bubbles: !STAYS_PUT.test(type), cancelable: true, composed: true, view: globalThis };
    const event = new Kind(type, init as never);
    const under = (): Element | null =>
      event instanceof MouseEvent ? document.elementFromPoint(event.clientX, event.clientY) : null;
    const target = find(selector) ?? under() ?? document.body ?? document;
    // A constructor rounds some fields, and does not take others.
    for (const field of EVENT_FIELDS)
      if (field in event && fields[field] !== undefined && Reflect.get(event, field) !== fields[field])
        fix(event, field, () => fields[field]);
    const extra = values[EXTRA];
    if (Kind === PointerEvent) replace(event, 'getCoalescedEvents', () => [event]);
    else if (type.startsWith('touch')) Object.assign(event, touchListsOf(JSON.parse(String(extra)), target));
    else if (type.startsWith('gamepad'))
      Object.assign(event, { gamepad: this.pads[Number(extra)] ?? { index: extra } });
    else if (type === 'input' || type === 'change') Reflect.set(target, 'value', extra);
    return [event, target];
  }
}

function touchListsOf(taped: TapedTouch[], target: EventTarget): object {
  const listOf = (isIn: (touch: TapedTouch) => unknown): object => {
    const list = taped.filter(isIn).map(([identifier, x, y, isOnTarget]) => ({
      ...{ identifier, target: isOnTarget ? target : document.elementFromPoint(x, y) },
      ...{ clientX: x, clientY: y, screenX: x, screenY: y, pageX: x + scrollX, pageY: y + scrollY },
    }));
    return Object.assign(list, { item: (index: number) => list[index] ?? null });
  };
  return {
    touches: listOf(([, , , , isDown]) => isDown),
    targetTouches: listOf(([, , , isOnTarget, isDown]) => isOnTarget && isDown),
    changedTouches: listOf(([, , , , , hasChanged]) => hasChanged),
  };
}

/** A browser gives a `wheel` event to the `mousewheel` listeners of an object that has no other, but only a real one. */
export function serveOldWheelListeners(isOwn: () => boolean): void {
  type Listen = (
    this: EventTarget,
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: unknown,
  ) => void;
  const modern = new WeakSet<EventTarget>();
  const standIns = new WeakMap<object, EventListener>();
  const standInFor = (listener: EventListenerOrEventListenerObject): EventListener => {
    const standIn =
      standIns.get(listener) ??
      function (this: EventTarget, event: Event): void {
        if (modern.has(this)) return;
        if (typeof listener === 'function') listener.call(this, event);
        else listener.handleEvent(event);
      };
    standIns.set(listener, standIn);
    return standIn;
  };
  for (const method of ['addEventListener', 'removeEventListener']) {
    wrap<Listen>(
      EventTarget.prototype,
      method,
      (original) =>
        function (this: EventTarget | undefined, type, listener, options) {
          const target = this ?? globalThis;
          if (type === 'wheel' && method === 'addEventListener' && !isOwn()) modern.add(target);
          if (type === 'mousewheel' && listener) original.call(target, 'wheel', standInFor(listener), options);
          else original.call(target, type, listener, options);
        },
    );
  }
}
