import { RecordKind } from '../../protocol/records';
import type { Quaternion, ZoneHandle } from '../api';
import { realNowMs } from '../platform';
import type { Recorder } from '../recorder';
import type { Camera, Renderer, SceneObject } from './objects';
import { type Undo, wrap } from './patch';
import { View } from './view';

export const RENDER_ZONE = 'render';
/** More cameras than a split screen with a map for each player has. */
const MAX_VIEWS = 8;
/** A pass into a target of the screen's shape ranks under half of a split screen, and over any inset. */
const OFF_SCREEN_RANK = 0.4;
/** Frames in a row without the game's scene, after which the one that is drawn instead becomes it. */
const SCENE_SWAP_FRAMES = 3;

/** Stands in for the `Vector4` that `getViewport` fills. */
const PASS_ON = { copy: (viewport: Quaternion): Quaternion => viewport } as never;

/** Watches `renderer.render`, and tells the player's views from mirrors, probes, overlays and effects. */
export class Draws {
  /** The first `count` hold the cameras that have drawn the scene since `clear`. */
  readonly views = Array.from({ length: MAX_VIEWS }, () => new View());
  count = 0;
  /** A lens was edited after the last draw. */
  edited = false;
  private passes = 0;
  private depth = 0;
  /** Time spent drawing between ticks, as a game does that renders from its input events. */
  private looseMs: number | undefined;
  private otherScene: SceneObject | undefined;
  private framesElsewhere = 0;
  private repeatable = false;

  constructor(
    private readonly renderer: Renderer,
    public scene: SceneObject,
    public camera: Camera,
    private readonly recorder: Recorder,
    private readonly zone: ZoneHandle,
  ) {}

  install(guard: (work: () => void) => void): Undo {
    const draws = this;
    return wrap<Renderer['render']>(
      this.renderer,
      'render',
      (render) =>
        function (this: Renderer, ...args) {
          // A pass inside another is a mirror's or a shadow's.
          if (draws.depth > 0) return render.apply(this, args);
          const { inFrame } = draws.recorder;
          const startMs = realNowMs();
          if (inFrame) draws.zone.begin();
          draws.depth++;
          try {
            return render.apply(this, args);
          } finally {
            draws.depth--;
            if (!inFrame) draws.looseMs = (draws.looseMs ?? 0) + realNowMs() - startMs;
            else if (draws.recorder.inFrame) draws.zone.end();
            guard(() => draws.note(args[0], args[1]));
          }
        },
    );
  }

  /** Picks the main view among those drawn, and makes its camera the present one. */
  choose(): View | undefined {
    let best: View | undefined;
    for (let i = 0; i < this.count; i++) {
      const view = this.views[i];
      const lead = best ? view.rank - best.rank : 1;
      if (lead > 0.01 || (lead > -0.01 && best?.camera !== this.camera)) best = view;
    }
    if (best?.camera) this.camera = best.camera;
    return best;
  }

  /** Ends the frame's draws. It is called inside the frame. */
  clear(): void {
    const { recorder, looseMs } = this;
    if (looseMs !== undefined && recorder.beginRow(RecordKind.zone, recorder.writer.keep(RENDER_ZONE))) {
      for (const field of [0, looseMs, 0]) recorder.writer.single(field);
      recorder.writer.commit(RecordKind.zone, 0b1111);
    }
    if (this.passes > 0) this.repeatable = this.passes === 1 && this.count === 1 && this.views[0].rank === 1;
    this.framesElsewhere = this.count === 0 && this.otherScene ? this.framesElsewhere + 1 : 0;
    if (this.otherScene && this.framesElsewhere >= SCENE_SWAP_FRAMES) this.scene = this.otherScene;
    this.count = 0;
    this.passes = 0;
    this.looseMs = undefined;
    this.otherScene = undefined;
  }

  /** Shows an edit while the game is not drawing. Only a frame of one plain pass can be made again. */
  showEdit(): void {
    if (!this.edited || !this.repeatable || !this.renderer.autoClear || this.renderer.getRenderTarget?.()) return;
    this.edited = false;
    this.renderer.render(this.scene, this.camera);
    // The pass and its time are not the game's.
    this.passes = 0;
    this.looseMs = undefined;
  }

  private note(scene: SceneObject, camera: Camera): void {
    this.passes++;
    this.edited = false;
    if (!camera?.isCamera || camera.parent?.type === 'CubeCamera') return;
    if (scene !== this.scene) {
      // Overlays and effects are drawn with orthographic cameras of their own.
      const isWorld = scene.isScene && (camera.isPerspectiveCamera || camera === this.camera);
      if (isWorld && scene.children.length > (this.otherScene?.children.length ?? 0)) this.otherScene = scene;
      return;
    }
    const { domElement: canvas = { width: 1, height: 1 } } = this.renderer;
    const target = this.renderer.getRenderTarget?.();
    const viewport = target ? undefined : this.renderer.getViewport?.(PASS_ON);
    const ratio = this.renderer.getPixelRatio?.() ?? 1;
    const width = viewport ? (viewport.z * ratio) / canvas.width : 1;
    const height = viewport ? (viewport.w * ratio) / canvas.height : 1;
    // A canvas is a whole number of pixels, and a viewport need not be.
    const rank = target ? OFF_SCREEN_RANK : width * height < 0.97 ? width * height : 1;
    if (target && camera !== this.camera) {
      const lens = camera.projectionMatrix.elements;
      const fits = (aspect: number): boolean => Math.abs((aspect * canvas.height) / canvas.width - 1) < 0.05;
      if (!fits(target.width / target.height) && !fits(lens[5] / lens[0])) return;
    }

    let index = 0;
    while (index < this.count && this.views[index].camera !== camera) index++;
    const view = this.views[index];
    if (!view || (index < this.count && rank < view.rank)) return;
    if (index === this.count) this.count++;
    view.take(camera);
    view.rank = rank;
    if (viewport && rank < 1) {
      view.place((viewport.x * ratio) / canvas.width, 1 - (viewport.y * ratio) / canvas.height - height, width, height);
    }
  }
}
