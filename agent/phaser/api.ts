import type { AdapterOptions } from '../kit/api';

/** The adapter's public types. They describe Phaser 3 and 4 by shape, so any copy and version of it fits. */

/** A game object, or anything else that a camera can follow. */
export interface PhaserObject {
  readonly name?: string;
  readonly type?: string;
  readonly x?: number;
  readonly y?: number;
}

export interface AttachOptions extends AdapterOptions<PhaserObject> {
  /** A `Phaser.Game`. Its scenes are found when they draw. */
  game: { readonly events: object; readonly scene: object };
}
