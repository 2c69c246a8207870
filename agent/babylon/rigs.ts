import type { TunableOptions, Vector3 } from '../api';
import type { Aim, Host } from '../kit/engine';
import { clamp, copy, IDENTITY, newPoint, type Point, transform } from '../kit/matrix';
import type { Camera, SceneNode } from './objects';

/** What Babylon's own cameras know of where they are going. */

const LIMIT = { min: 0, step: 0.1 };
const ANGLE = { step: 0.01, unit: 'rad' };
const SENSIBILITY = { step: 50 };
const PLANES = { minZ: { min: 0.0001, step: 0.01 }, maxZ: { min: 0, step: 10 } };
const SETTINGS: Record<string, TunableOptions> = {
  inertia: { min: 0, max: 0.99, step: 0.01 },
  lowerRadiusLimit: LIMIT,
  upperRadiusLimit: LIMIT,
  lowerBetaLimit: ANGLE,
  upperBetaLimit: ANGLE,
  lowerAlphaLimit: ANGLE,
  upperAlphaLimit: ANGLE,
  angularSensibility: SENSIBILITY,
  angularSensibilityX: SENSIBILITY,
  angularSensibilityY: SENSIBILITY,
  panningSensibility: SENSIBILITY,
  wheelPrecision: { min: 0.01, step: 1 },
  checkCollisions: {},
  collisionRadius: LIMIT,
  ellipsoid: LIMIT,
};
/** An orbit's radius is not among its settings, since the player changes it all the time. */
const FOLLOW_SETTINGS: Record<string, TunableOptions> = {
  radius: LIMIT,
  heightOffset: { step: 0.1 },
  rotationOffset: { step: 1, unit: '°' },
  cameraAcceleration: { min: 0, max: 0.5, step: 0.005 },
  maxCameraSpeed: LIMIT,
};

type Limits = Record<`${'lower' | 'upper'}${'Alpha' | 'Beta' | 'Radius'}Limit`, number | null>;

interface ArcRotateCamera extends Camera, Limits {
  readonly alpha: number;
  readonly beta: number;
  readonly radius: number;
  readonly inertia: number;
  readonly inertialAlphaOffset: number;
  readonly inertialBetaOffset: number;
  readonly inertialRadiusOffset: number;
  readonly target: Vector3;
  readonly upVector: Vector3;
  readonly targetHost?: SceneNode | null;
  readonly lockedTarget?: unknown;
}

interface FollowCamera extends Camera {
  readonly radius: number;
  readonly heightOffset: number;
  readonly rotationOffset: number;
  readonly lockedTarget: SceneNode | null;
}

const isFollow = (camera: Camera): camera is FollowCamera => 'cameraAcceleration' in camera;
const isArcRotate = (camera: Camera): camera is ArcRotateCamera => 'inertialAlphaOffset' in camera;
const isNode = (thing: unknown): thing is SceneNode => typeof Object(thing).getWorldMatrix === 'function';

export function offerSettings(camera: Camera, host: Host): void {
  // Babylon keeps a field of view in radians, and everything else in Camscope has it in degrees.
  const lens = {
    get fov(): number {
      return Number(((Reflect.get(camera, 'fov') * 180) / Math.PI).toFixed(6));
    },
    set fov(degrees: number) {
      Reflect.set(camera, 'fov', (degrees * Math.PI) / 180);
    },
  };
  const owner = 'babylon-camera';
  host.tune(camera, { owner, settings: lens, properties: { fov: { min: 1, max: 179, step: 1, unit: '°' } } });
  host.tune(camera, { owner, settings: camera, properties: PLANES });
  host.tune(camera, {
    group: 'controls',
    owner,
    settings: camera,
    properties: isFollow(camera) ? FOLLOW_SETTINGS : SETTINGS,
  });
}

export class Rigs {
  private readonly lookAt = newPoint();
  private readonly goal = newPoint();

  aim(camera: Camera, aim: Aim): void {
    const { lockedTarget, targetHost } = camera as ArcRotateCamera;
    const followed = targetHost ?? lockedTarget;
    if (isNode(followed)) aim.followed = followed;
    if (isArcRotate(camera)) this.aimOrbit(camera, aim);
    else if (aim.followed) {
      const place = (aim.followed as SceneNode).getWorldMatrix().m;
      const { lookAt, goal } = this;
      lookAt.x = place[12];
      lookAt.y = place[13];
      lookAt.z = place[14];
      aim.lookAt = lookAt;
      if (!isFollow(camera)) return;
      const heading = Math.atan2(place[8], place[10]) + (camera.rotationOffset * Math.PI) / 180;
      goal.x = lookAt.x + Math.sin(heading) * camera.radius;
      goal.y = lookAt.y + camera.heightOffset;
      goal.z = lookAt.z + Math.cos(heading) * camera.radius;
      aim.goal = goal;
    }
  }

  /** Its goal is where its inertia will leave it. Collision is not in that, so the lag shows how far it is held in. */
  private aimOrbit(camera: ArcRotateCamera, aim: Aim): void {
    const { lookAt, goal } = this;
    const toWorld = (point: Point): Point => transform(point, camera.parent?.getWorldMatrix().m ?? IDENTITY, point);
    const glide = 1 / (1 - Math.min(camera.inertia, 0.99));
    const within = (value: number, low: number | null, high: number | null): number =>
      clamp(value, low ?? -Infinity, high ?? Infinity);
    const alpha = within(
      camera.alpha + camera.inertialAlphaOffset * glide,
      camera.lowerAlphaLimit,
      camera.upperAlphaLimit,
    );
    const beta = within(camera.beta + camera.inertialBetaOffset * glide, camera.lowerBetaLimit, camera.upperBetaLimit);
    const radius = within(
      camera.radius - camera.inertialRadiusOffset * glide,
      camera.lowerRadiusLimit,
      camera.upperRadiusLimit,
    );
    copy(lookAt, camera.target);
    goal.x = lookAt.x + radius * Math.cos(alpha) * Math.sin(beta);
    goal.y = lookAt.y + radius * Math.cos(beta);
    goal.z = lookAt.z + radius * Math.sin(alpha) * Math.sin(beta);
    aim.lookAt = toWorld(lookAt);
    if (camera.upVector.y === 1) aim.goal = toWorld(goal);
  }
}
