import type { CameraHandle } from '../api';
import type { Adapter, Aim, Engine, Host, PosePart } from '../kit/engine';
import { clamp, IDENTITY, newPoint, type Point } from '../kit/matrix';
import type { Undo } from '../kit/patch';
import type { View } from '../kit/view';
import { Worlds } from '../kit/worlds';
import type { AttachOptions } from './api';
import type { Camera, Game, Rectangle, Scene } from './objects';
import { meshes, treeOf } from './scene';

/** The checks' thresholds are in metres. A character of 48 to 64 pixels is then about as tall as a person. */
const PIXELS_PER_METER = 32;
/** In pixels. A flat camera is at no distance, but the checks and the views need it in front of the level. */
const STANDING_OFF = 10 * PIXELS_PER_METER;
/** A scene is played from when it has been created until it sleeps. While it loads, its camera is nowhere yet. */
const FIRST_DRAWN_STATUS = 5;
const LAST_DRAWN_STATUS = 6;
/** What a scene counts for, beside its objects, if its camera follows something or has bounds. */
const WEIGHT_OF_SCROLLING = 1e6;

export const phaser: Adapter<AttachOptions> = {
  name: 'phaser',
  objectionTo: ({ game }) =>
    game?.events && 'scenes' in Object(game.scene) ? undefined : '`game` is not a Phaser game',
  rootOf: ({ game }) => game,
  create: ({ game }) => new PhaserEngine(game as unknown as Game),
};

function weightOf({ sys: { cameras, displayList } }: Scene): number {
  const scrolls = cameras.cameras.some(
    (camera) => camera._follow || camera.useBounds || camera.scrollX || camera.scrollY,
  );
  return displayList.list.length + (scrolls ? WEIGHT_OF_SCROLLING : 0);
}

/** The point of the world that is in the middle of a camera's view, at some scroll. It zooms about its origin. */
function centreOf(out: Point, camera: Camera, scrollX: number, scrollY: number): Point {
  const { width, height, originX, originY, zoomX, zoomY } = camera;
  out.x = scrollX + width * (originX + (0.5 - originX) / zoomX);
  out.y = scrollY + height * (originY + (0.5 - originY) / zoomY);
  out.z = -STANDING_OFF;
  return out;
}

const SIZE = { min: 0, step: 1, unit: 'px' };
const DEAD_ZONE = { width: SIZE, height: SIZE };

/** x is to the right and y is down, as in Phaser, and the camera looks along z. */
class PhaserEngine implements Engine {
  readonly space: Engine['space'] = { up: '-y', forward: 'z', unitsPerMeter: PIXELS_PER_METER, flat: true };
  readonly tree = treeOf(
    () => this.worlds.present,
    () => (this.host.camera as Camera | undefined)?._follow ?? undefined,
  );
  readonly meshes = meshes;
  private host!: Host;
  private readonly worlds = new Worlds<Scene>(undefined, weightOf, true);
  private readonly world = Float64Array.from(IDENTITY);
  private readonly projection = Float64Array.from(IDENTITY);
  private readonly rect: [number, number, number, number] = [0, 0, 1, 1];
  private readonly point = newPoint();
  private readonly goal = newPoint();
  private readonly bounds = { x: 0, y: 0, width: 0, height: 0, setTo: setRectangle };
  /** What the game has been stepped by since the last recorded frame. */
  private stepMs = 0;
  private toldBounds = '';
  private readonly deadZones = new WeakSet<Rectangle>();

  constructor(private readonly game: Game) {}

  get canvas(): HTMLCanvasElement | undefined {
    return this.game.canvas ?? undefined;
  }

  install(host: Host): Undo[] {
    const { events } = this.game;
    this.host = host;
    const listeners = Object.entries({
      prestep: (_: number, deltaMs: number) => (this.stepMs += deltaMs),
      prerender: () => host.beginDraw(),
      postrender: () => {
        host.endDraw();
        host.guard(() => this.drew());
      },
    });
    return listeners.map(([event, listener]) => {
      events.on(event, listener);
      return () => events.off(event, listener);
    });
  }

  meet(camera: Camera): void {
    const offer = { owner: 'phaser-camera', settings: camera } as const;
    this.host.tune(camera, { ...offer, properties: { zoom: { min: 0.01, step: 0.05 }, roundPixels: {} } });
    const following = { lerp: { min: 0, max: 1, step: 0.01 }, followOffset: { step: 1, unit: 'px' } };
    this.host.tune(camera, { ...offer, group: 'follow', properties: following });
  }

  isGone({ scene }: Camera): boolean {
    return !scene;
  }

  look(camera: Camera, view: View): void {
    const { world, projection } = this;
    const { x, y, z } = centreOf(this.point, camera, camera.scrollX, camera.scrollY);
    // Its rotation turns the world, so the camera turns the other way.
    world[0] = world[5] = Math.cos(camera.rotation);
    world[4] = Math.sin(camera.rotation);
    world[1] = -world[4];
    world[12] = x;
    world[13] = y;
    world[14] = z;
    projection[0] = (2 * camera.zoomX) / camera.width;
    projection[5] = (2 * camera.zoomY) / camera.height;
    view.take(world, projection);
  }

  /** Its goal is the nearest place from which what it follows is in its dead zone, and which its bounds allow. */
  aim(camera: Camera, aim: Aim): void {
    const { _follow: followed, followOffset, deadzone, width, height, scrollX, scrollY } = camera;
    if (!followed) return;
    const [x, y] = [(followed.x ?? 0) - followOffset.x, (followed.y ?? 0) - followOffset.y];
    const within = (at: number, size: number, zone: number, scroll: number): number =>
      clamp(scroll, at - (size + zone) / 2, at - (size - zone) / 2);
    const goalX = deadzone ? within(x, width, deadzone.width, scrollX) : x - width * camera.originX;
    const goalY = deadzone ? within(y, height, deadzone.height, scrollY) : y - height * camera.originY;
    const { useBounds } = camera;
    aim.followed = followed;
    aim.goal = centreOf(
      this.goal,
      camera,
      useBounds ? camera.clampX(goalX) : goalX,
      useBounds ? camera.clampY(goalY) : goalY,
    );
  }

  poseOf(camera: Camera): PosePart[] {
    return [
      { owner: camera, keys: ['scrollX', 'scrollY'], kind: 'length' },
      { owner: camera, keys: ['rotation'], kind: 'radians' },
    ];
  }

  annotate(camera: Camera, handle: CameraHandle): void {
    const { deadzone, shakeEffect, width, height, zoomX, zoomY } = camera;
    if (deadzone) {
      const [across, down] = [(deadzone.width * zoomX) / width, (deadzone.height * zoomY) / height];
      handle.guide('dead zone', (1 - across) / 2, (1 - down) / 2, across, down);
      if (!this.deadZones.has(deadzone))
        this.host.tune(camera, {
          group: 'deadzone',
          owner: 'phaser-deadzone',
          settings: deadzone,
          properties: DEAD_ZONE,
        });
      this.deadZones.add(deadzone);
    }
    if (shakeEffect.isRunning) handle.shake({ x: -shakeEffect._offsetX, y: -shakeEffect._offsetY, z: 0 });
    if (camera === this.host.camera && camera.useBounds) this.tellBounds(camera);
  }

  stepOf(seconds: number): number {
    return this.stepMs / 1000 || seconds;
  }

  endFrame(): void {
    this.stepMs = 0;
    this.worlds.endFrame();
  }

  private drew(): void {
    const { game, rect, worlds } = this;
    for (const scene of game.scene.scenes) {
      const { settings, cameras } = scene.sys;
      const isDrawn = settings.visible && settings.status >= FIRST_DRAWN_STATUS && settings.status <= LAST_DRAWN_STATUS;
      for (const camera of isDrawn && worlds.drew(scene) ? cameras.cameras : []) {
        rect[0] = camera.x / game.scale.width;
        rect[1] = camera.y / game.scale.height;
        rect[2] = camera.width / game.scale.width;
        rect[3] = camera.height / game.scale.height;
        if (camera.visible) this.host.drew(camera, rect);
      }
    }
  }

  /** A view that is larger than its bounds hangs over them, to the right and below. */
  private tellBounds(camera: Camera): void {
    const { x, y, width, height } = camera.getBounds(this.bounds);
    const text = `${x} ${y} ${width} ${height}`;
    if (text === this.toldBounds) return;
    this.toldBounds = text;
    const [across, down] = [
      Math.max(width, camera.width / camera.zoomX),
      Math.max(height, camera.height / camera.zoomY),
    ];
    this.host.bounds({ x, y, z: -2 * STANDING_OFF }, { x: x + across, y: y + down, z: 0 });
  }
}

function setRectangle(this: Rectangle, x: number, y: number, width: number, height: number): void {
  Object.assign(this, { x, y, width, height });
}
