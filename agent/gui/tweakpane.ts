import type { TunableOptions } from '../api';
import { type Control, choicesOf, type Panel } from './control';

/** What holds a binding to its range, its step or its list. */
interface Constraint {
  constraints?: Constraint[];
  step?: number;
  values?: { valMap_: Record<string, { rawValue: unknown } | undefined> };
}

interface Binding {
  target: { key: string; read(): unknown; write(value: unknown): void };
  /** A monitor has none. */
  write?: unknown;
}

interface BoundValue {
  binding?: Binding;
  value_?: { constraint?: Constraint };
  rawValue?: { mode?: string };
}

/** A pane, a folder, a tab, one of its pages, or a binding. */
export interface Blade {
  element?: Node;
  title?: string;
  label?: string;
  disabled?: boolean;
  children?: Blade[];
  pages?: Blade[];
  controller?: { value?: BoundValue };
  refresh?(): void;
  on?(event: 'change', listener: () => void): unknown;
}

export function tweakpane(pane: Blade): Panel {
  return { element: pane.element, controls: () => controlsOf(pane, []) };
}

function controlsOf(holder: Blade, folders: string[]): Control[] {
  return (holder.children ?? holder.pages ?? []).flatMap((blade) => {
    if (blade.children ?? blade.pages) return controlsOf(blade, blade.title ? [...folders, blade.title] : folders);
    const { binding, value_, rawValue } = blade.controller?.value ?? {};
    // Only a colour has a mode.
    if (!binding?.write || blade.disabled || rawValue?.mode) return [];
    const { target } = binding;
    return {
      ...{ source: blade, folders, property: target.key, label: blade.label },
      options: optionsOf(value_?.constraint),
      read: () => target.read(),
      write(value) {
        target.write(value);
        blade.refresh?.();
      },
      listen: (hear) => blade.on?.('change', hear),
    };
  });
}

function optionsOf(constraint: Constraint | undefined): TunableOptions {
  const options: TunableOptions = {};
  for (const { step, values } of constraint?.constraints ?? []) {
    const held = (key: string): unknown => values?.valMap_[key]?.rawValue;
    const list = held('options') as { value: unknown }[] | undefined;
    if (list) return { choices: choicesOf(list.map(({ value }) => value)) };
    options.step ??= step;
    options.min ??= held('min') as number | undefined;
    options.max ??= held('max') as number | undefined;
  }
  return options;
}
