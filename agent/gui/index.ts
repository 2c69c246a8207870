import type { Scope } from '../api';
import type { OfferOptions } from '../tunable';
import { toFiled } from '../tuning/property';
import type { Control, Panel } from './control';
import { type DatGui, datGui } from './dat-gui';
import { type LilGui, lilGui } from './lil-gui';
import { type Blade, tweakpane } from './tweakpane';

/** For each scope: the control that has each path. */
const paths = new WeakMap<Scope, Map<string, object>>();

/**
 * Makes the controls of a lil-gui, dat.GUI or Tweakpane panel into tunables, under `gui/folder/property`, with their ranges.
 * An edit moves the control and runs its handlers, and what a person changes in the panel is an edit. Controls that are added
 * later are taken too.
 */
export function watchGui(scope: Scope, gui: object): void {
  guard(() => {
    const panel = panelOf(gui);
    const taken = paths.get(scope) ?? new Map();
    paths.set(scope, taken);
    let known = new Set<object>();
    const look = (): void => {
      const controls = panel.controls();
      const present = new Set(controls.map(({ source }) => source));
      for (const [path, source] of taken) if (known.has(source) && !present.has(source)) taken.delete(path);
      const fresh = controls.filter(({ source }) => !known.has(source) && !holds(taken, source));
      known = present;
      for (const control of fresh) if (isTunable(control)) offer(scope, control, taken);
    };
    look();
    if (panel.element)
      new MutationObserver(() => guard(look)).observe(panel.element, { childList: true, subtree: true });
  });
}

const holds = (taken: Map<string, object>, source: object): boolean => [...taken.values()].includes(source);

function panelOf(gui: object): Panel {
  if ('controllers' in gui) return lilGui(gui as LilGui);
  if ('__controllers' in gui) return datGui(gui as DatGui);
  if ('addBinding' in gui) return tweakpane(gui as Blade);
  throw new Error('it is no panel of lil-gui, dat.GUI or Tweakpane 4');
}

/** Buttons, texts and colours are not. */
function isTunable({ options: { choices }, read }: Control): boolean {
  const value = read();
  if (choices) return choices.includes(value as string);
  return typeof value === 'boolean' || [toFiled(value)].flat().every((part) => typeof part === 'number');
}

function offer(scope: Scope, control: Control, taken: Map<string, object>): void {
  const group = ['gui', ...control.folders].map(asName).join('/');
  const wanted = [control.property, control.label || control.property].map(asName);
  let key = wanted.find((name) => !taken.has(`${group}/${name}`));
  for (let number = 2; key === undefined; number++)
    if (!taken.has(`${group}/${wanted[1]} ${number}`)) key = `${wanted[1]} ${number}`;
  taken.set(`${group}/${key}`, control.source);

  let isWriting = false;
  const set = (value: unknown): void => {
    isWriting = true;
    try {
      control.write(value);
    } finally {
      isWriting = false;
    }
  };
  // The game's own code sets controls too, but not while the page handles a person's input.
  const isByPerson = (): boolean =>
    !isWriting && /^(pointer|mouse|touch|key|wheel|click|input|change|blur)/.test(globalThis.event?.type ?? '');
  const options: OfferOptions = {
    ...control.options,
    owner: 'gui',
    onOffer: (tellEdited) => control.listen(() => isByPerson() && guard(tellEdited)),
  };
  scope.tune(group, Object.defineProperty({} as Record<string, unknown>, key, { get: control.read, set }), {
    [key]: options,
  });
}

/** A slash would begin another group. */
const asName = (title: string): string => String(title).replaceAll('/', '-').trim();

function guard(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.warn(`camscope: watchGui did nothing, because ${(error as Error)?.message}`);
  }
}
