import { afterEach } from '../kit/patch';
import type { Control, Panel } from './control';

interface Controller {
  object: object;
  property: string;
  initialValue: unknown;
  __li?: HTMLElement;
  __min?: number;
  __max?: number;
  __step?: number;
  __select?: HTMLSelectElement;
  __checkbox?: object;
  /** Only a colour has this. */
  __color?: object;
  __onFinishChange?(value: unknown): void;
  getValue(): unknown;
  setValue(value: unknown): unknown;
}

export interface DatGui {
  domElement?: Node;
  __controllers: Controller[];
  __folders: Record<string, DatGui>;
}

/** By object, and then by property. */
const listeners = new WeakMap<object, Map<string, () => void>>();
const watchedClasses = new WeakSet<object>();

/** A slider has a field beside it that is a controller of its own, and in no list. All of them end in their base class. */
function listen(controller: Controller, hear: () => void): void {
  const { object, property } = controller;
  listeners.set(object, (listeners.get(object) ?? new Map()).set(property, hear));
  let base: object = controller;
  while ('setValue' in Object.getPrototypeOf(base)) base = Object.getPrototypeOf(base);
  if (watchedClasses.has(base)) return;
  watchedClasses.add(base);
  afterEach(base, 'setValue', function () {
    const changed = this as Controller;
    listeners.get(changed.object)?.get(changed.property)?.();
  });
}

export function datGui(gui: DatGui): Panel {
  return { element: gui.domElement, controls: () => controlsOf(gui, []) };
}

function controlsOf(gui: DatGui, folders: string[]): Control[] {
  return [
    ...gui.__controllers.filter(({ __color }) => !__color).map((controller) => controlOf(controller, folders)),
    ...Object.entries(gui.__folders).flatMap(([title, folder]) => controlsOf(folder, [...folders, title])),
  ];
}

function controlOf(controller: Controller, folders: string[]): Control {
  const { property, __min: min, __max: max, __step: step, __select: select, __checkbox: checkbox } = controller;
  // Its dropdown writes a text, even where the choices were numbers.
  const asChoice = (value: unknown): string | number =>
    typeof controller.initialValue === 'number' ? Number(value) : String(value);
  return {
    ...{ source: controller, folders, property },
    label: controller.__li?.querySelector('.property-name')?.textContent ?? undefined,
    options: select ? { choices: Array.from(select.options, ({ value }) => asChoice(value)) } : { min, max, step },
    read: () => (select ? asChoice(controller.getValue()) : controller.getValue()),
    write(value) {
      controller.setValue(value);
      // A dropdown and a checkbox have called it by themselves.
      if (!select && !checkbox) controller.__onFinishChange?.(controller.getValue());
    },
    listen: (hear) => listen(controller, hear),
  };
}
