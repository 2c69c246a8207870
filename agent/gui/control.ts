import type { TunableOptions } from '../api';

/** One slider, field, checkbox or dropdown of a game's panel, whichever library made it. */
export interface Control {
  /** The library's own object for it. */
  source: object;
  /** The titles of the folders that it is in, from the outermost. */
  folders: string[];
  property: string;
  label: string | undefined;
  options: TunableOptions;
  read(): unknown;
  /** As if a person had, so the panel shows it and the game's handlers run. */
  write(value: unknown): void;
  /** `hear` is called after each change that goes through the control. */
  listen(hear: () => void): void;
}

export interface Panel {
  element: Node | undefined;
  controls(): Control[];
}

/** Choices that are objects or functions cannot be kept in a file. */
export function choicesOf(values: unknown[]): TunableOptions['choices'] {
  return values.filter((value) => typeof value === 'string' || typeof value === 'number');
}
