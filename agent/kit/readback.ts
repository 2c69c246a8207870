import { later } from '../platform';

/** Milliseconds between two asks whether the GPU has finished. */
const POLL_MS = 8;

/** Rows of RGBA bytes, from the bottom up. */
export interface Pixels {
  bytes: Uint8Array;
  width: number;
  height: number;
}

interface Surface {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
}

/**
 * Reads a small copy of a WebGL 2 canvas with no wait for the GPU. `createImageBitmap` waits for it wherever a page is
 * composed on the CPU. Every binding that this changes is put back, since engines remember what they have bound.
 */
export class Readback {
  private made: { whole: Surface; small: Surface; buffer: WebGLBuffer; size: string } | undefined;

  /** Nothing, for any other kind of canvas. Without alpha, the copy is a conversion, which is slower than a wait. */
  static of(canvas: HTMLCanvasElement, side: number): Readback | undefined {
    const gl = canvas.getContext?.('webgl2');
    const isPlain =
      gl?.getContextAttributes()?.alpha && (Reflect.get(gl, 'drawingBufferFormat') ?? gl.RGBA8) === gl.RGBA8;
    return gl && isPlain ? new Readback(gl, side) : undefined;
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    /** In pixels, along the longer side. */
    private readonly side: number,
  ) {}

  /** The function that it gives copies the pixels out. It gives nothing if the context is lost meanwhile. */
  async read(): Promise<(() => Pixels) | undefined> {
    const { gl } = this;
    const scale = Math.min(1, this.side / Math.max(gl.drawingBufferWidth, gl.drawingBufferHeight));
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight].map((side) => Math.ceil(side * scale));
    if (gl.isContextLost()) return undefined;
    const buffer = this.keepingBindings(() => this.copy(width, height));
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
      await new Promise<void>((resolve) => later(resolve, POLL_MS));
    gl.deleteSync(fence);
    if (this.made?.buffer !== buffer || gl.isContextLost()) return undefined;
    return () =>
      this.keepingBindings(() => {
        const bytes = new Uint8Array(4 * width * height);
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
        gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes);
        return { bytes, width, height };
      });
  }

  free(): void {
    const { gl, made } = this;
    this.made = undefined;
    gl.canvas.removeEventListener('webglcontextlost', this.forget);
    if (!made) return;
    gl.deleteBuffer(made.buffer);
    for (const { texture, framebuffer } of [made.whole, made.small]) {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
  }

  private readonly forget = (): void => {
    this.made = undefined;
  };

  /** A canvas with antialiasing cannot be shrunk in one step. */
  private copy(width: number, height: number): WebGLBuffer {
    const { gl } = this;
    const { drawingBufferWidth: across, drawingBufferHeight: down } = gl;
    const size = `${across} ${down}`;
    if (this.made?.size !== size) this.free();
    gl.canvas.addEventListener('webglcontextlost', this.forget);
    this.made ??= {
      whole: this.surface(across, down),
      small: this.surface(width, height),
      buffer: gl.createBuffer(),
      size,
    };
    const { whole, small, buffer } = this.made;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, whole.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, across, down);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, whole.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, small.framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    gl.blitFramebuffer(0, 0, across, down, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.LINEAR);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, small.framebuffer);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    return buffer;
  }

  private surface(width: number, height: number): Surface {
    const { gl } = this;
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  }

  private keepingBindings<Result>(work: () => Result): Result {
    const { gl } = this;
    const [texture, read, draw, buffer] = [
      gl.TEXTURE_BINDING_2D,
      gl.READ_FRAMEBUFFER_BINDING,
      gl.DRAW_FRAMEBUFFER_BINDING,
      gl.PIXEL_PACK_BUFFER_BINDING,
    ].map((binding) => gl.getParameter(binding));
    const isScissored = gl.isEnabled(gl.SCISSOR_TEST);
    try {
      return work();
    } finally {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      if (isScissored) gl.enable(gl.SCISSOR_TEST);
    }
  }
}
