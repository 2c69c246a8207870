import type { AdapterOptions } from '../kit/api';

/** The adapter's public types. They describe Babylon.js by shape, so any copy and version of it fits. */

/** A mesh or a `TransformNode`. */
export interface BabylonNode {
  readonly name: string;
  readonly metadata: unknown;
  getClassName(): string;
}

export interface AttachOptions extends AdapterOptions<BabylonNode> {
  /** The scene that the game starts with. Later scenes of its engine are found when they draw. */
  scene: { readonly rootNodes: readonly BabylonNode[]; getEngine(): object };
}
