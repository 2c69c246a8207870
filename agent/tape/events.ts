import { EVENT_FIELDS, STEPS_PER_MS, type Value } from '../../protocol/tape/format';
import { isTyping } from '../kit/input';

/** How an event from the player or the window is put on a tape. */

const POINTING = ['down', 'up', 'move', 'over', 'out', 'enter', 'leave'];

export const EVENT_TYPES = [
  ...POINTING.flatMap((what) => [`pointer${what}`, `mouse${what}`]),
  ...[
    'pointercancel',
    'gotpointercapture',
    'lostpointercapture',
    'click',
    'dblclick',
    'auxclick',
    'contextmenu',
    'wheel',
  ],
  ...['keydown', 'keyup', 'keypress', 'touchstart', 'touchmove', 'touchend', 'touchcancel', 'input', 'change'],
  ...['focus', 'blur', 'resize', 'visibilitychange', 'pointerlockchange', 'gamepadconnected', 'gamepaddisconnected'],
];

/** After the fields comes one more value: the touches, a control's setting, or which gamepad it is. */
export const EXTRA = EVENT_FIELDS.length;
/** Between the selector of a shadow root's host and that of an element inside it. */
export const INTO_SHADOW = ' >>> ';

/** A touch's id and place, and whether it is on the event's target, still down, and among those that changed. */
export type TapedTouch = [id: number, x: number, y: number, isOnTarget: number, isDown: number, hasChanged: number];

/** What a player types stays off the tape. A click on a checkbox makes its own `change` again. */
export function isPrivate(event: Event, target: EventTarget): boolean {
  if (event.type === 'input' || event.type === 'change')
    return !(target as Element).matches?.('select, input[type=range], input[type=color]');
  return event.type.startsWith('key') && isTyping(event);
}

/** 1 once the page's scripts have run, and 2 once it has loaded. A script that only adds listeners leaves no turn. */
export function loadProgress(): number {
  if (document.readyState === 'complete') return 2;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.domContentLoadedEventEnd > 0 ? 1 : 0;
}

export function selectorOf(target: EventTarget | null): string {
  if (!(target instanceof Element)) return target === document ? 'document' : 'window';
  const root = target.getRootNode();
  const host = root instanceof ShadowRoot ? selectorOf(root.host) + INTO_SHADOW : '';
  const steps: string[] = [];
  for (let at: Element | null = target; at; at = at.id ? null : at.parentElement) {
    let place = 1;
    for (let other = at.previousElementSibling; other; other = other.previousElementSibling)
      if (other.localName === at.localName) place++;
    steps.unshift(at.id ? `#${CSS.escape(at.id)}` : `${CSS.escape(at.localName)}:nth-of-type(${place})`);
  }
  return host + steps.join('>');
}

export function valuesOf(event: Event, target: EventTarget): (Value | undefined)[] {
  const values: (Value | undefined)[] = EVENT_FIELDS.map((field) => Reflect.get(event, field));
  values[0] = Math.round(event.timeStamp * STEPS_PER_MS);
  if ('changedTouches' in event) values[EXTRA] = touchesOf(event as TouchEvent);
  else if ('gamepad' in event) values[EXTRA] = (event as GamepadEvent).gamepad.index;
  else if (event.type === 'input' || event.type === 'change') values[EXTRA] = (target as HTMLInputElement).value;
  return values;
}

function touchesOf({ touches, changedTouches, target }: TouchEvent): string {
  const has = (list: TouchList, id: number): number =>
    Number(Array.from(list).some(({ identifier }) => identifier === id));
  const all = [
    ...Array.from(touches),
    ...Array.from(changedTouches).filter(({ identifier }) => !has(touches, identifier)),
  ];
  return JSON.stringify(
    all.map(
      ({ identifier: id, clientX, clientY, target: on }): TapedTouch => [
        id,
        clientX,
        clientY,
        Number(on === target),
        has(touches, id),
        has(changedTouches, id),
      ],
    ),
  );
}
