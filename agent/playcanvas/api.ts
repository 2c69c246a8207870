import type { AdapterOptions } from '../kit/api';

/** The adapter's public types. They describe PlayCanvas by shape, so any copy and version of it fits. */

/** An `Entity`, or any other `GraphNode`. */
export interface PlayCanvasNode {
  readonly name: string;
  readonly enabled: boolean;
  readonly tags: { has(...tags: string[]): boolean };
}

export interface AttachOptions extends AdapterOptions<PlayCanvasNode> {
  /** An `Application` or an `AppBase`. */
  app: { readonly root: PlayCanvasNode; readonly systems: object };
}
