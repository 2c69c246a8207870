import type { PhaserObject } from './api';

/** What the adapter reads of Phaser, beyond what its public types ask for. */

export interface Pair {
  x: number;
  y: number;
}

export interface Rectangle extends Pair {
  width: number;
  height: number;
}

export interface Tile {
  readonly index: number;
  readonly collides: boolean;
  readonly pixelX: number;
  readonly pixelY: number;
  readonly width: number;
  readonly height: number;
}

export interface GameObject extends PhaserObject {
  /** It is taken away when the object is destroyed. */
  readonly scene?: Scene;
  readonly visible?: boolean;
  readonly alpha?: number;
  readonly scaleX?: number;
  readonly scaleY?: number;
  readonly scrollFactorX?: number;
  readonly scrollFactorY?: number;
  readonly displayWidth?: number;
  readonly displayHeight?: number;
  readonly originX?: number;
  readonly originY?: number;
  readonly rotation?: number;
  readonly fillColor?: number;
  readonly texture?: { readonly key: string };
  readonly parentContainer?: GameObject | null;
  /** Of a container. */
  readonly list?: readonly GameObject[];
  /** Of a layer of a tilemap. */
  readonly layer?: { readonly name: string; readonly data: readonly (readonly (Tile | null)[])[] };
  readonly body?: { readonly physicsType?: number; readonly immovable?: boolean; readonly isStatic?: boolean } | null;
}

export interface Camera extends Rectangle {
  readonly name: string;
  readonly scene: Scene | null;
  readonly visible: boolean;
  readonly scrollX: number;
  readonly scrollY: number;
  readonly originX: number;
  readonly originY: number;
  readonly zoomX: number;
  readonly zoomY: number;
  readonly rotation: number;
  readonly useBounds: boolean;
  readonly deadzone: Rectangle | null;
  readonly followOffset: Pair;
  /** Phaser has no call that says what a camera follows, or how far it is shaken. */
  readonly _follow: GameObject | null;
  readonly shakeEffect: { readonly isRunning: boolean; readonly _offsetX: number; readonly _offsetY: number };
  getBounds(out: object): Rectangle;
  clampX(scroll: number): number;
  clampY(scroll: number): number;
}

export interface Scene {
  readonly sys: {
    readonly settings: { readonly key: string; readonly visible: boolean; readonly status: number };
    readonly displayList: { readonly list: readonly GameObject[] };
    readonly cameras: { readonly cameras: readonly Camera[] };
  };
}

export interface Game {
  readonly canvas: HTMLCanvasElement | null;
  readonly scale: { readonly width: number; readonly height: number };
  readonly scene: { readonly scenes: readonly Scene[] };
  readonly events: {
    on(event: string, listener: (timeMs: number, deltaMs: number) => void): unknown;
    off(event: string, listener: (timeMs: number, deltaMs: number) => void): unknown;
  };
}
