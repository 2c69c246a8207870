import type { Scope } from '../api';
import { attachTo } from '../kit/attach';
import type { AttachOptions } from './api';
import { phaser } from './engine';

export { detach } from '../kit/attach';
export type { AttachOptions } from './api';

/** Records a Phaser game and gives the viewer control of its time, with no change to the game's loop. */
export function attach(options: AttachOptions): Scope {
  return attachTo(phaser, options);
}
