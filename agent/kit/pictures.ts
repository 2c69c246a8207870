import { realNowMs } from '../platform';
import { type Pixels, Readback } from './readback';

/** In pixels, along the longer side. A still is then 2 to 6 KB. */
const SIDE = 192;
const JPEG_QUALITY = 0.6;
/** Seconds between stills, at the least. */
const INTERVAL_SECONDS = 0.25;
/** Stills may take this share of the game's thread, and this many bytes a second. Past either, they come less often. */
const TIME_SHARE = 0.01;
const BYTES_A_SECOND = 16_000;
const LONGEST_WAIT_SECONDS = 5;

/** Taken once, so that stills stay off the tape. */
const { Worker: OwnWorker } = globalThis;

/** Shrinking and coding happen off the game's thread. Pixels are premultiplied, so they lie on black once they are opaque. */
const WORKER = `onmessage = async ({ data }) => {
  let picture = data;
  try {
    if (data.bytes) {
      const image = new ImageData(new Uint8ClampedArray(data.bytes.buffer), data.width);
      for (let i = 3; i < image.data.length; i += 4) image.data[i] = 255;
      picture = await createImageBitmap(image, { imageOrientation: 'flipY' });
    }
    const scale = Math.min(1, ${SIDE} / Math.max(picture.width, picture.height));
    const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
    const context = canvas.getContext('2d', { alpha: false });
    context.imageSmoothingQuality = 'medium';
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: ${JPEG_QUALITY} });
    postMessage({ jpeg: new FileReaderSync().readAsDataURL(blob).split(',')[1] });
  } catch (error) {
    postMessage({ failure: String(error) });
  } finally {
    picture.close?.();
  }
}`;

export interface PictureSink {
  picture(time: number, jpeg: string): void;
  warn(text: string): void;
}

/** Small stills of what the player saw, one at a time. */
export class Pictures {
  private worker: Worker | undefined;
  private isStopped = typeof Worker !== 'function' || typeof createImageBitmap !== 'function';
  /** Of the still that is being made. */
  private making: { time: number; startMs: number; tookMs: number } | undefined;
  private nextMs = 0;
  private source: { canvas: HTMLCanvasElement; readback: Readback | undefined } | undefined;

  constructor(private readonly sink: PictureSink) {}

  /** Call it in the animation frame in which the game drew, while the canvas still holds the picture. */
  take(canvas: HTMLCanvasElement, time: number): void {
    const startMs = realNowMs();
    if (this.isStopped || this.making || startMs < this.nextMs || !canvas.width) return;
    const making = { time, startMs, tookMs: 0 };
    this.making = making;
    this.copy(canvas)
      .then((fetch) => {
        const fetchMs = realNowMs();
        const picture = this.isStopped ? undefined : fetch?.();
        if (picture) this.start().postMessage(picture, ['bytes' in picture ? picture.bytes.buffer : picture]);
        else this.making = undefined;
        making.tookMs += realNowMs() - fetchMs;
      })
      .catch((error) => this.fail(String(error)));
    making.tookMs = realNowMs() - startMs;
  }

  stop(): void {
    this.isStopped = true;
    this.worker?.terminate();
    this.source?.readback?.free();
  }

  private copy(canvas: HTMLCanvasElement): Promise<(() => Pixels | ImageBitmap) | undefined> {
    if (this.source?.canvas !== canvas) {
      this.source?.readback?.free();
      // The GPU shrinks by picking pixels, so the worker gets twice as many to blend.
      this.source = { canvas, readback: Readback.of(canvas, 2 * SIDE) };
    }
    return this.source.readback?.read() ?? createImageBitmap(canvas).then((bitmap) => () => bitmap);
  }

  private start(): Worker {
    if (this.worker) return this.worker;
    const url = URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
    this.worker = new OwnWorker(url);
    URL.revokeObjectURL(url);
    this.worker.onmessage = ({ data }) => (data.jpeg ? this.finish(data.jpeg) : this.fail(data.failure));
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail("the page's content security policy allows no worker from a blob");
    };
    return this.worker;
  }

  private finish(jpeg: string): void {
    if (!this.making) return;
    const { time, startMs, tookMs } = this.making;
    const seconds = Math.max(INTERVAL_SECONDS, tookMs / 1000 / TIME_SHARE, (0.75 * jpeg.length) / BYTES_A_SECOND);
    this.nextMs = startMs + 1000 * Math.min(seconds, LONGEST_WAIT_SECONDS);
    this.making = undefined;
    this.sink.picture(time, jpeg);
  }

  private fail(reason: string): void {
    this.stop();
    this.sink.warn(`the game's picture is not recorded: ${reason}`);
  }
}
