import type { CameraCalibration, Color, FrameTransform, Pose, SceneEntity, Time } from '@foxglove/schemas';
import { activeCamera, type CameraSample, type Frame, type TargetSample, type Vec3 } from '../../../protocol/frame';
import { halfHeightOf } from '../../math/lens';
import type { Post } from './file';
import { entityOf, isDrawable, isPose, linesOf, poseOf, sceneOf, transformOf, WORLD } from './geometry';

const ACTIVE = 'camera';
/** The active camera as a picture has it: Z forward, X to the right and Y down. */
export const OPTICAL = 'camera_optical';
const OPTICAL_POSE: Pose = { position: { x: 0, y: 0, z: 0 }, orientation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } };

/** For a camera that gave no lens, and a target that gave no size. */
const DEFAULTS = { fov: 60, aspect: 16 / 9, radiusMeters: 0.25 };
/** How far a camera's frustum is drawn. */
const FRUSTUM_METERS = 1;
/** A game reports no size of its screen, and only the proportions matter. */
const PICTURE_HEIGHT = 1080;
/** Beyond this either way, an aspect ratio is a fault and not a screen. */
const WIDEST_ASPECT = 100;

export const COLORS = {
  active: { r: 0.35, g: 0.66, b: 1, a: 1 },
  idle: { r: 0.6, g: 0.6, b: 0.6, a: 1 },
  target: { r: 0.9, g: 0.82, b: 0.48, a: 0.8 },
} satisfies Record<string, Color>;

/** Writes where each camera and target is, the figures that stand for them, and the active camera's lens. */
export class CameraWriter {
  /** What each topic last said, of those that are written only when they change. */
  private readonly said = new Map<string, string>();

  constructor(private readonly onInvalid: (name: string) => void) {}

  /** `frame` is in the standard space. */
  *posts(frame: Frame, time: Time): Generator<Post> {
    const isValid = ({ name, position, rotation }: CameraSample): boolean => {
      if (!isPose(position, rotation)) this.onInvalid(name);
      return isPose(position, rotation);
    };
    const [cameras, targets] = [(frame.cameras ?? []).filter(isValid), (frame.targets ?? []).filter(isValid)];
    const active = cameras.find((camera) => camera === activeCamera(frame));
    const poses: [string, Pose][] = [
      ...cameras.map((camera): [string, Pose] => [`cameras/${camera.name}`, poseOf(camera.position, camera.rotation)]),
      ...targets.map((target): [string, Pose] => [`targets/${target.name}`, poseOf(target.position)]),
    ];
    if (active) poses.unshift([ACTIVE, poseOf(active.position, active.rotation)]);
    const transforms: FrameTransform[] = poses.map(([name, pose]) => transformOf(time, name, pose));
    if (active) transforms.push(transformOf(time, OPTICAL, OPTICAL_POSE, ACTIVE));
    if (transforms.length > 0) yield { topic: '/tf', schema: 'FrameTransforms', time, message: { transforms } };
    for (const [name, pose] of poses) {
      yield {
        topic: `/${name}/pose`,
        schema: 'PoseInFrame',
        time,
        message: { timestamp: time, frame_id: WORLD, pose },
      };
    }

    const figures = [...cameras.map((camera) => frustumOf(camera, camera === active)), ...targets.map(ballOf)];
    if (this.isNews('/figures', figures)) {
      const entities = figures.map(({ id, ...drawn }) => entityOf(time, id, id, drawn));
      yield { topic: '/figures', schema: 'SceneUpdate', time, message: sceneOf(time, entities) };
    }
    if (!active) return;
    yield { topic: '/camera/name', schema: 'KeyValuePair', time, message: { key: 'camera', value: active.name } };
    const lens = active.orthoHeight === undefined && isFov(active.fov) ? calibrationOf(active, active.fov) : undefined;
    if (lens && this.isNews('/camera/calibration', lens)) {
      yield { topic: '/camera/calibration', schema: 'CameraCalibration', time, message: { timestamp: time, ...lens } };
    }
  }

  private isNews(topic: string, content: object): boolean {
    const [before, text] = [this.said.get(topic) ?? '[]', JSON.stringify(content)];
    this.said.set(topic, text);
    return text !== before;
  }
}

type Figure = Partial<SceneEntity> & { id: string };

const isFov = (fov = Number.NaN): fov is number => fov > 1e-3 && fov < 179.9;
const isSize = (size = Number.NaN): size is number => size > 0 && isDrawable([size]);
const aspectOf = ({ aspect = Number.NaN }: CameraSample): number =>
  aspect > 1 / WIDEST_ASPECT && aspect < WIDEST_ASPECT ? aspect : DEFAULTS.aspect;

/** A pyramid, or a box for an orthographic camera, with a peak over its top edge. */
function frustumOf(camera: CameraSample, isActive: boolean): Figure {
  const { orthoHeight, fov } = camera;
  const up = isSize(orthoHeight) ? orthoHeight / 2 : FRUSTUM_METERS * halfHeightOf(isFov(fov) ? fov : DEFAULTS.fov);
  const right = up * aspectOf(camera);
  const far = [
    [-1, 1],
    [1, 1],
    [1, -1],
    [-1, -1],
  ].map(([x, y]): Vec3 => [x * right, y * up, -FRUSTUM_METERS]);
  const near = far.map(([x, y]): Vec3 => (isSize(orthoHeight) ? [x, y, 0] : [0, 0, 0]));
  const peak: Vec3 = [0, 1.4 * up, -FRUSTUM_METERS];
  const edges = [
    ...far.flatMap((corner, i) => [near[i], corner, corner, far[(i + 1) % 4]]),
    far[0],
    peak,
    peak,
    far[1],
  ];
  return { id: `cameras/${camera.name}`, lines: [linesOf('pairs', edges, isActive ? COLORS.active : COLORS.idle)] };
}

function ballOf({ name, radius }: TargetSample): Figure {
  const across = 2 * (isSize(radius) ? radius : DEFAULTS.radiusMeters);
  return {
    id: `targets/${name}`,
    spheres: [{ pose: poseOf([0, 0, 0]), size: { x: across, y: across, z: across }, color: COLORS.target }],
  };
}

/** A pinhole with no distortion. */
function calibrationOf(camera: CameraSample, fov: number): Omit<CameraCalibration, 'timestamp'> {
  const [width, height] = [Math.round(PICTURE_HEIGHT * aspectOf(camera)), PICTURE_HEIGHT];
  const focal = height / 2 / halfHeightOf(fov);
  const [right, up] = camera.lensShift && isDrawable(camera.lensShift) ? camera.lensShift : [0, 0];
  const [x, y] = [(width / 2) * (1 + right), (height / 2) * (1 - up)];
  return {
    frame_id: OPTICAL,
    width,
    height,
    distortion_model: 'plumb_bob',
    D: [0, 0, 0, 0, 0],
    K: [focal, 0, x, 0, focal, y, 0, 0, 1],
    R: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    P: [focal, 0, x, 0, 0, focal, y, 0, 0, 0, 1, 0],
  };
}
