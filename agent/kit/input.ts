import { INPUT_VALUE } from '../../protocol/frame';
import type { Scope } from '../api';
import type { Undo } from './patch';

/** Game seconds. A camera glides on after the player lets go, and a turn of the wheel has no duration at all. */
const GLIDE_SECONDS = 0.5;
/** A mouse does not report in every frame, so it counts as moving for this long after it last did. */
const MOVING_SECONDS = 0.12;
/** Sticks rest a little off centre. */
const DEAD_ZONE = 0.2;
/** A page is told of no gamepad that was there before it, until it asks. */
const FRAMES_BETWEEN_ASKING = 60;
const MAX_KEYS = 8;
/** By `deltaMode`: pixels, lines and pages. */
const WHEEL_PIXELS = [1, 40, 800];
const BUTTONS = ['left button', 'right button', 'middle button'];
const STICKS = ['left stick', 'right stick'];

export function isTyping(event: Event): boolean {
  const [field] = event.composedPath() as HTMLElement[];
  return field?.isContentEditable || field?.matches?.('input, textarea, select') === true;
}

/** A browser calls no `mousewheel` listener of an object that has one for `wheel`, and games put theirs on the window. */
export function earFor(type: string): EventTarget {
  return (type === 'wheel' && globalThis.document?.documentElement) || globalThis;
}

/** A pointer or a wheel. */
class Motion {
  readonly moved = { x: 0, y: 0 };
  secondsLeft = 0;
  isUsed = false;

  add(x: number, y: number): void {
    this.moved.x += x || 0;
    this.moved.y += y || 0;
    this.secondsLeft = MOVING_SECONDS;
    this.isUsed = true;
  }
}

/** What the player does with mouse, wheel, keys, touch and gamepad. It listens ahead of the game, and changes no event. */
export class PlayerInput {
  private readonly motions = Object.entries({ mouse: new Motion(), wheel: new Motion(), touch: new Motion() }).map(
    ([name, motion]) => ({ name, series: `input/${name}`, motion }),
  );
  /** A key that went down and up between two frames counts for one. */
  private readonly keys = new Map<string, 'held' | 'new' | 'tapped'>();
  private readonly touches = new Map<number, { x: number; y: number }>();
  private readonly stick = { x: 0, y: 0 };
  private buttons = 0;
  /** A drag on a slider of the page is not one that the camera should answer. */
  private pressedOn = '';
  private steeringSeconds = 0;
  private framesToAsk = 0;
  private words = '';

  constructor(private readonly scope: Scope) {}

  /** The player is turning or zooming the camera, as far as input can tell. */
  get isSteering(): boolean {
    return this.steeringSeconds > 0;
  }

  install(guard: (work: () => void) => void): Undo {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      earFor(type).addEventListener?.(type, (event) => guard(() => listener(event as WindowEventMap[Type])), {
        capture: true,
        passive: true,
        signal: listening.signal,
      });
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      on(type, (event) => this.point(event));
    on('wheel', ({ deltaX, deltaY, deltaMode }) => {
      this.motions[1].motion.add(deltaX * WHEEL_PIXELS[deltaMode], deltaY * WHEEL_PIXELS[deltaMode]);
      this.steeringSeconds = GLIDE_SECONDS;
    });
    on('keydown', (event) => {
      if (!event.repeat && !isTyping(event) && this.keys.size < MAX_KEYS) this.keys.set(keyName(event), 'new');
    });
    on('keyup', (event) => {
      if (this.keys.get(keyName(event)) === 'new') this.keys.set(keyName(event), 'tapped');
      else this.keys.delete(keyName(event));
    });
    // No key comes up for a window that has lost the focus.
    on('blur', ({ target }) => target === (globalThis as unknown) && this.keys.clear());
    on('gamepadconnected', () => (this.framesToAsk = 0));
    return () => listening.abort();
  }

  /** Writes what came since the last frame. */
  record(): void {
    const { scope, keys } = this;
    this.words = '';
    for (const [key, state] of keys) {
      this.say(key);
      if (state === 'tapped') keys.delete(key);
      else keys.set(key, 'held');
    }
    for (let i = 0; i < BUTTONS.length; i++) if (this.buttons & (1 << i)) this.say(BUTTONS[i] + this.pressedOn);
    for (const { name, series, motion } of this.motions) {
      if (motion.secondsLeft > 0 || (name === 'touch' && this.touches.size > 0)) this.say(name);
      if (motion.isUsed) scope.value(series, PIXELS).set(motion.moved);
    }
    if (this.framesToAsk-- <= 0) this.recordGamepad();
    if (this.words) scope.value(INPUT_VALUE).set(this.words);
  }

  /** The game has gone on by this much. */
  pass(seconds: number): void {
    this.steeringSeconds -= seconds;
    for (const { motion } of this.motions) {
      motion.secondsLeft -= seconds;
      motion.moved.x = 0;
      motion.moved.y = 0;
    }
  }

  private say(word: string): void {
    this.words = this.words ? `${this.words} + ${word}` : word;
  }

  private point({
    type,
    pointerType,
    pointerId,
    clientX,
    clientY,
    movementX,
    movementY,
    buttons,
    target,
  }: PointerEvent): void {
    if (type === 'pointerdown')
      this.pressedOn = /^(CANVAS|BODY|HTML|)$/.test((target as Element)?.tagName ?? '') ? '' : ' off the canvas';
    const isMove = type === 'pointermove';
    if (pointerType === 'touch') {
      const last = this.touches.get(pointerId);
      if (last && isMove) this.motions[2].motion.add(clientX - last.x, clientY - last.y);
      if (isMove || type === 'pointerdown') this.touches.set(pointerId, { x: clientX, y: clientY });
      else this.touches.delete(pointerId);
    } else {
      this.buttons = buttons;
      if (isMove) this.motions[0].motion.add(movementX, movementY);
    }
    // A free pointer that only crosses the page steers nothing.
    if (isMove && (buttons !== 0 || document.pointerLockElement)) this.steeringSeconds = GLIDE_SECONDS;
  }

  private recordGamepad(): void {
    this.framesToAsk = FRAMES_BETWEEN_ASKING;
    const pad = gamepads().find((each) => each?.connected);
    if (!pad) return;
    this.framesToAsk = 0;
    const { stick } = this;
    for (const [i, name] of STICKS.entries()) {
      stick.x = pad.axes[2 * i] ?? 0;
      stick.y = 0 - (pad.axes[2 * i + 1] ?? 0);
      this.scope.value(`input/${name}`).set(stick);
      if (Math.hypot(stick.x, stick.y) < DEAD_ZONE) continue;
      this.say(name);
      if (name === 'right stick') this.steeringSeconds = GLIDE_SECONDS;
    }
    for (const [i, { pressed }] of pad.buttons.entries()) if (pressed) this.say(`button ${i}`);
  }
}

const PIXELS = { unit: 'px' };

function keyName({ code, key }: KeyboardEvent): string {
  return (code || key || '?').replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt|Meta)(Left|Right)$/, '');
}

/** A page's policy may forbid them. */
function gamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
