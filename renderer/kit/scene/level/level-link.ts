import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { create } from 'zustand';
import { entry } from '../../../../core/maps';
import type { PackedMesh } from '../../../../core/model/meshes';
import type { FromLevelWorker, PictureOrder, ToLevelWorker, WebGlState } from './messages';
import type { Solid } from './solids';

/** Copying this much to the worker takes a few milliseconds. The rest waits for the next task. */
const BYTES_A_TASK = 4 * 2 ** 20;
/** A shape that the pictures of this long have not had is let go. */
const UNUSED_MS = 3000;

/** `version` goes up when pictures of the same level would come out differently. */
export const useLevel = create<{ webGl: WebGlState; version: number }>(() => ({ webGl: 'fine', version: 0 }));

interface SentShape {
  id: number;
  partsSent: number;
  partsSurveyed: number;
  usedMs: number;
  tree?: MeshBVH;
}

/** The window's side of the level worker. */
export class LevelLink {
  private readonly worker = new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
  private readonly shapes = new Map<PackedMesh[], SentShape>();
  private readonly byId = new Map<number, SentShape>();
  private readonly unsent: ToLevelWorker[] = [];
  private readonly awaited: ((bitmap: ImageBitmap | undefined) => void)[] = [];
  private sendTimer: ReturnType<typeof setTimeout> | undefined;
  private bytesThisTask = 0;
  private shapeCount = 0;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromLevelWorker>) => this.receive(data);
  }

  /** Some mesh's creases and tree are still to come. */
  get isSurveying(): boolean {
    return [...this.byId.values()].some(({ partsSent, partsSurveyed }) => partsSurveyed < partsSent);
  }

  /** Sends what the worker lacks of it. */
  shapeOf({ parts, origin, space }: Solid): SentShape {
    const shape = entry(this.shapes, parts, () => ({
      id: this.shapeCount++,
      partsSent: 0,
      partsSurveyed: 0,
      usedMs: 0,
    }));
    this.byId.set(shape.id, shape);
    shape.usedMs = performance.now();
    while (shape.partsSent < parts.length)
      this.send({ shape: shape.id, part: parts[shape.partsSent++], origin, space: space.space });
    return shape;
  }

  draw(picture: PictureOrder): Promise<ImageBitmap | undefined> {
    const nowMs = performance.now();
    for (const [parts, { id, usedMs }] of this.shapes) {
      if (nowMs - usedMs < UNUSED_MS) continue;
      this.shapes.delete(parts);
      this.byId.delete(id);
      this.send({ forget: id });
    }
    this.send({ picture });
    return new Promise((resolve) => this.awaited.push(resolve));
  }

  close(): void {
    clearTimeout(this.sendTimer);
    this.worker.terminate();
    for (const resolve of this.awaited) resolve(undefined);
    useLevel.setState({ webGl: 'fine' });
  }

  private send(message: ToLevelWorker): void {
    this.unsent.push(message);
    this.sendSome();
  }

  private sendSome(): void {
    while (this.unsent.length > 0 && this.bytesThisTask < BYTES_A_TASK) {
      const message = this.unsent.shift() as ToLevelWorker;
      this.worker.postMessage(message);
      if ('part' in message)
        this.bytesThisTask += message.part.positions.byteLength + (message.part.indices?.byteLength ?? 0);
    }
    if (this.bytesThisTask === 0) return;
    this.sendTimer ??= setTimeout(() => {
      this.sendTimer = undefined;
      this.bytesThisTask = 0;
      this.sendSome();
    });
  }

  private receive(message: FromLevelWorker): void {
    if ('bitmap' in message) {
      this.awaited.shift()?.(message.bitmap);
      return;
    }
    const shape = 'shape' in message && this.byId.get(message.shape);
    if (shape) {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(message.positions, 3));
      shape.tree = MeshBVH.deserialize(message.tree, geometry);
      shape.partsSurveyed = message.partCount;
    }
    useLevel.setState(({ webGl, version }) => ({
      webGl: 'webGl' in message ? message.webGl : webGl,
      version: version + 1,
    }));
  }
}

let shared: LevelLink | undefined;
let users = 0;

/** It is started when it is first needed. */
export function levelLink(): LevelLink {
  shared ??= new LevelLink();
  return shared;
}

export function isLevelSettled(): boolean {
  return !shared?.isSurveying;
}

/** Keeps the worker for as long as a view is on screen. It gives the function that lets go. */
export function holdLevel(): () => void {
  users++;
  return () => {
    users--;
    // One tab often gives way to another that needs it too.
    setTimeout(() => {
      if (users > 0) return;
      shared?.close();
      shared = undefined;
    }, UNUSED_MS);
  };
}
