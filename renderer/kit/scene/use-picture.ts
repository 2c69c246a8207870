import type { RefObject } from 'react';
import { useEffect, useRef } from 'react';
import type { Rect } from '../../../protocol/frame';
import type { Session } from '../session/session';
import { drawsInSoftware } from '../ui/gpu';
import type { Changes } from '../ui/use-canvas';
import { paintCanvas } from '../ui/use-canvas';
import { holdLevel, isLevelSettled, useLevel } from './level/level-link';
import type { LevelPicture } from './level/level-picture';
import { looksTheSame, renderLevel } from './level/level-picture';
import { BACKGROUND } from './level/messages';
import { SETTINGS } from './settings';

/** A picture that takes longer than this is followed by a rest, so that a machine with no GPU can still run the game. */
const SLOW_MS = 6;
const REST_PER_WORK = 3;
const MAX_REST_MS = 250;

/** One moment from one point of view. `draw` is called once the level is under it, so the two always agree. */
export interface Picture {
  level?: LevelPicture;
  /** It fills only this part of the canvas, and is drawn from the corner of that. */
  within?: Rect;
  draw(context: CanvasRenderingContext2D): void;
}

/** Sizes are in CSS pixels. */
export type Compose = (width: number, height: number) => Picture | undefined;

export function paintPicture(
  context: CanvasRenderingContext2D,
  { level, within, draw }: Picture,
  bitmap?: ImageBitmap,
): void {
  if (within) {
    context.beginPath();
    context.rect(...within);
    context.clip();
    context.translate(within[0], within[1]);
  }
  if (level) {
    const { width, height } = level.view;
    context.fillStyle = BACKGROUND;
    if (bitmap) context.drawImage(bitmap, 0, 0, width, height);
    else context.fillRect(0, 0, width, height);
  }
  draw(context);
}

/** Keeps a canvas up to date, one picture at a time. The canvas is `aria-busy` until it is. */
class PictureLoop {
  size = { width: 0, height: 0 };
  private last: { level: LevelPicture; version: number; bitmap?: ImageBitmap } | undefined;
  private wanted: 'now' | 'rested' | undefined;
  private isPainting = false;
  private isClosed = false;
  private restUntilMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly compose: Compose,
  ) {}

  want(when: 'now' | 'rested'): void {
    if (this.wanted !== 'now') this.wanted = when;
    this.setBusy(true);
    if (this.isPainting || this.isClosed) return;
    const waitMs = this.wanted === 'now' ? 0 : this.restUntilMs - performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.paint().catch(reportError), waitMs);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.last?.bitmap?.close();
  }

  private async paint(): Promise<void> {
    const { width, height } = this.size;
    const startMs = performance.now();
    let gpuMs = 0;
    this.wanted = undefined;
    this.isPainting = true;
    try {
      const picture = width > 0 && height > 0 ? this.compose(width, height) : undefined;
      const askedMs = performance.now();
      const bitmap = picture?.level && (await this.bitmapOf(picture.level));
      // A real GPU's time costs the game nothing.
      if (!drawsInSoftware()) gpuMs = performance.now() - askedMs;
      if (!this.isClosed)
        paintCanvas(this.canvas, width, height, (context) => picture && paintPicture(context, picture, bitmap));
    } finally {
      const tookMs = performance.now() - startMs - gpuMs;
      this.restUntilMs = tookMs > SLOW_MS ? performance.now() + Math.min(MAX_REST_MS, REST_PER_WORK * tookMs) : 0;
      this.isPainting = false;
      if (this.wanted) this.want(this.wanted);
      else if (!this.isClosed) this.setBusy(!isLevelSettled());
    }
  }

  private async bitmapOf(level: LevelPicture): Promise<ImageBitmap | undefined> {
    const { last } = this;
    const { version } = useLevel.getState();
    if (last?.version === version && looksTheSame(last.level, level)) return last.bitmap;
    const bitmap = await renderLevel(level, devicePixelRatio);
    last?.bitmap?.close();
    this.last = { level, version, bitmap };
    return bitmap;
  }

  private setBusy(isBusy: boolean): void {
    if (this.canvas.ariaBusy !== String(isBusy)) this.canvas.ariaBusy = String(isBusy);
  }
}

/** A canvas that may show the level. It is drawn only when something has changed. `prompt` is the user's hand, and never waits. */
export function usePicture(session: Session, compose: Compose, prompt?: Changes): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(holdLevel, []);
  useEffect(() => {
    if (!ref.current) return;
    const loop = new PictureLoop(ref.current, compose);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      loop.size = contentRect;
      loop.want('now');
    });
    let chosen: unknown[] = [];
    const onChange = (): void => {
      const before = chosen;
      chosen = [session.playhead.index, session.selected];
      // Scrubbing and selecting are answered at once. Data that is still arriving can wait.
      loop.want(session.playhead.mode === 'stopped' && chosen.some((part, i) => part !== before[i]) ? 'now' : 'rested');
    };
    const stops = [
      session.subscribe(onChange),
      ...[...SETTINGS, useLevel, ...(prompt ? [prompt] : [])].map((source) => source.subscribe(() => loop.want('now'))),
    ];
    observer.observe(ref.current);
    return () => {
      observer.disconnect();
      for (const stop of stops) stop();
      loop.close();
    };
  }, [session, compose, prompt]);
  return ref;
}
