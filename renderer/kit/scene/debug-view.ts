import { createNanoEvents } from 'nanoevents';
import { anglesOf } from '../../../core/angles';
import { DEGREES_PER_RADIAN } from '../../../core/math/quaternion';
import { add, subtract } from '../../../core/math/vector';
import { activeCamera, type Vec3 } from '../../../protocol/frame';
import { perGame } from '../session/kept';
import type { Session, Thing } from '../session/session';
import { type Ball, DebugCamera, USUAL_PITCH } from './debug-camera';
import { Projection } from './draw/projection';
import { ballOf, closeRadius, everything, overview, screenOf, shot } from './framing';
import type { SurfaceHit } from './level/probe';
import type { Moment } from './moment';
import { rotationOf } from './poses';

export type Mode = 'orbit' | 'fly' | 'follow';

/** What a click does. A `command` sends the clicked point to the game. */
export type Tool = { kind: 'select' | 'probe' | 'measure' } | { kind: 'command'; name: string };

/** From behind the game's camera and to one side, where its frustum and its target do not overlap. */
const QUARTER_VIEW = 1.05;

type SavedView = Record<'view' | 'camera', object>;

/** The debug camera and the tools. It lives outside React, and outlasts its panel and a restart of its game. */
export class DebugView {
  readonly debugCamera = new DebugCamera();
  mode: Mode = 'orbit';
  tool: Tool = { kind: 'select' };
  probed: SurfaceHit | undefined;
  /** The ends of the measuring line, in the standard space. */
  measured: Vec3[] = [];
  /** The handle that is under the pointer, and how far it has been dragged. */
  pointed: { id: string; reading?: string } | undefined;
  /** The game is in 2D, and is seen from the front. */
  isFlat = false;
  size = { width: 640, height: 360 };
  /** The user has not moved the camera yet, so it goes on framing whatever arrives. */
  private untouched = true;
  private hasBearing = false;
  /** Following also chooses the distance, until the user zooms. */
  private fits = true;
  private followed: Thing | undefined;
  /** From what is followed to the pivot. */
  private offset: Vec3 = [0, 0, 0];
  private spotlight: Session['spotlight'];
  private readonly events = createNanoEvents<{ change(): void }>();

  constructor(saved?: SavedView) {
    Object.assign(this, saved?.view);
    Object.assign(this.debugCamera, saved?.camera);
  }

  save(): SavedView {
    const { mode, untouched, hasBearing, fits, followed, offset } = this;
    return { view: { mode, untouched, hasBearing, fits, followed, offset }, camera: { ...this.debugCamera } };
  }

  get projection(): Projection {
    return new Projection(this.debugCamera.eye, this.size.width, this.size.height);
  }

  subscribe(listener: () => void): () => void {
    return this.events.on('change', listener);
  }

  changed(): void {
    this.events.emit('change');
  }

  resize(width: number, height: number): void {
    if (width === this.size.width && height === this.size.height) return;
    this.size = { width, height };
    this.changed();
  }

  /** Brings the camera up to date with the cursor, before a picture is drawn. */
  settle(moment: Moment, spotlight: Session['spotlight']): void {
    if (spotlight && spotlight !== this.spotlight) this.spot(moment, spotlight.position);
    this.spotlight = spotlight;
    this.isFlat = moment.space.space.flat === true;
    if (this.untouched) this.frameAtFirst(moment);
    const ball = this.mode === 'follow' ? this.followedBall(moment) : undefined;
    if (!ball) return;
    this.debugCamera.pivot = add(ball.center, this.offset);
    if (this.fits) this.fit(ball);
  }

  /** Any move of the user's own. */
  steer(move: (debugCamera: DebugCamera) => void): void {
    const { pivot, distance } = this.debugCamera;
    move(this.debugCamera);
    this.offset = add(this.offset, subtract(this.debugCamera.pivot, pivot));
    this.fits &&= distance === this.debugCamera.distance;
    this.untouched = false;
    this.changed();
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    if (mode === 'fly') this.debugCamera.orthographic = false;
    if (mode === 'follow') Object.assign(this, { offset: [0, 0, 0], fits: true, followed: undefined });
    this.steer(() => {});
  }

  setTool(tool: Tool): void {
    Object.assign(this, { tool, probed: undefined, measured: [] });
    this.changed();
  }

  /** With no thing, the camera and its target. What moves is still followed. It says whether there was anything. */
  frame(moment: Moment, thing: Thing | undefined): boolean {
    const subject: Thing | undefined = thing ?? (moment.camera && { kind: 'camera', name: moment.camera.name });
    const ball = subject ? ballOf(moment, subject, this.projection) : everything(moment);
    if (!ball) return false;
    if (this.mode === 'follow' && (subject?.kind === 'camera' || subject?.kind === 'target')) {
      this.setMode('follow');
      this.followed = thing;
    } else this.show(ball);
    return true;
  }

  show(ball: Ball | undefined): void {
    if (!ball) return;
    if (this.mode === 'follow') this.mode = 'orbit';
    this.debugCamera.pivot = ball.center;
    this.fit(ball);
    this.steer(() => {});
  }

  /** A flat view along an axis. Asked for again, the side view goes round to the next side. */
  lookFrom(side: 'top' | 'side' | 'above'): void {
    if (this.mode === 'fly') this.mode = 'orbit';
    this.steer((debugCamera) => {
      const quarters =
        Math.round(debugCamera.yaw / (Math.PI / 2)) + (debugCamera.orthographic && debugCamera.pitch === 0 ? 1 : 0);
      debugCamera.yaw = { top: 0, side: (quarters * Math.PI) / 2, above: debugCamera.yaw }[side];
      debugCamera.pitch = { top: -Math.PI / 2, side: 0, above: USUAL_PITCH }[side];
      debugCamera.orthographic = side !== 'above';
    });
  }

  private spot(moment: Moment, position: Vec3): void {
    // Following already shows the place, once the cursor is there.
    if (this.mode === 'follow' && (this.isFlat || shot(moment))) this.setMode('follow');
    else this.show({ center: moment.space.point(position), radius: closeRadius(moment) });
  }

  private fit({ radius }: Ball): void {
    this.debugCamera.fit(radius, this.size.width / this.size.height);
  }

  private followedBall(moment: Moment): Ball | undefined {
    const { camera } = moment;
    return (
      (this.followed && ballOf(moment, this.followed, this.projection)) ??
      (this.isFlat ? screenOf(moment) : undefined) ??
      shot(moment) ??
      (camera && ballOf(moment, { kind: 'camera', name: camera.name }, this.projection))
    );
  }

  private frameAtFirst(moment: Moment): void {
    if (this.isFlat) {
      Object.assign(this.debugCamera, { yaw: 0, pitch: 0, orthographic: true });
      this.mode = 'follow';
      return;
    }
    // From the run's first frame, so that a file always opens the same way.
    const opening = this.hasBearing ? undefined : moment.timeline.frame(0);
    const camera = opening && (activeCamera(opening) ?? moment.camera);
    const first = camera && rotationOf(camera, moment.space);
    if (first) {
      this.debugCamera.yaw = anglesOf(first).yaw / DEGREES_PER_RADIAN + QUARTER_VIEW;
      this.hasBearing = true;
    }
    if (shot(moment)) this.mode = 'follow';
    const ball = this.mode === 'orbit' ? overview(moment) : undefined;
    if (!ball) return;
    this.debugCamera.pivot = ball.center;
    this.fit(ball);
  }
}

/** A game keeps its view when it starts again. Each opened file has its own. */
export const viewOf = perGame(
  'debug view',
  (saved?: SavedView) => new DebugView(saved),
  (view) => view.save(),
);
