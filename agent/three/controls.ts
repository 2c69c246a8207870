import type { OwnerKind } from '../../protocol/owners';
import type { Quaternion, TunableOptions, Vector3 } from '../api';
import type { Aim } from '../kit/engine';
import { addStep, clamp, IDENTITY, ORIGIN, type Point, transform } from '../kit/matrix';
import { realNowMs } from '../platform';
import { keepLimits, type LimitedControls } from '../tuning/limits';
import type { CameraControlsLike, OrbitControlsLike } from './api';
import type { Camera } from './objects';

/** The camera glides on after the player lets go, and a turn of the wheel has no duration at all. */
const GLIDE_MS = 500;

interface Rig {
  aim(aim: Aim): void;
  stop(): void;
}

export interface Controls {
  source: object;
  owner: OwnerKind;
  camera: Camera;
  rig: Rig;
  settings: Record<string, TunableOptions>;
}

const LIMIT = { min: 0, step: 0.1 };
const SPEED = { step: 0.1 };
const POLAR = { min: 0, max: Math.PI, step: 0.01, unit: 'rad' };
const AZIMUTH = { step: 0.01, unit: 'rad' };
const SECONDS = { min: 0, step: 0.01, unit: 's' };
const LIMITS = {
  minDistance: LIMIT,
  maxDistance: LIMIT,
  minPolarAngle: POLAR,
  maxPolarAngle: POLAR,
  minAzimuthAngle: AZIMUTH,
  maxAzimuthAngle: AZIMUTH,
  minZoom: LIMIT,
  maxZoom: LIMIT,
};

function limitsWith(onChange: () => void): Controls['settings'] {
  return Object.fromEntries(Object.entries(LIMITS).map(([key, options]) => [key, { ...options, onChange }]));
}

interface Emitter<Type> {
  addEventListener(type: Type, listener: () => void): void;
  removeEventListener(type: Type, listener: () => void): void;
}

/** `events` says of each event whether the player holds the camera after it, or leaves that as it was. */
function createRig<Type extends string>(
  controls: Emitter<Type>,
  events: [Type, holding: boolean | undefined][],
  fill: Rig['aim'],
): Rig {
  let holding = false;
  let touchedMs = -Infinity;
  const listeners = events.map(([type, holds]) => {
    const listener = (): void => {
      holding = holds ?? holding;
      touchedMs = realNowMs();
    };
    controls.addEventListener(type, listener);
    return () => controls.removeEventListener(type, listener);
  });
  return {
    aim(aim) {
      aim.steered = holding || realNowMs() - touchedMs < GLIDE_MS;
      fill(aim);
    },
    stop() {
      for (const remove of listeners) remove();
    },
  };
}

/** Both controls set `camera.position`, which is in the space of the camera's parent. */
function toWorld(point: Point, camera: Camera): Point {
  return transform(point, camera.parent?.matrixWorld.elements ?? IDENTITY, point);
}

/** What damping has yet to apply is private. Versions before r168 and three-stdlib's copy hide it altogether. */
interface OrbitState extends Record<`${'min' | 'max'}${'Polar' | 'Azimuth'}Angle`, number> {
  enableDamping: boolean;
  _spherical?: { theta: number; phi: number };
  _sphericalDelta: { theta: number; phi: number };
  _panOffset: Vector3;
  _quatInverse: Quaternion;
  getDistance(): number;
}

/** The limits are a pair of directions, so they may lie on either side of the half turn. */
function clampAzimuth(theta: number, min: number, max: number): number {
  if (!Number.isFinite(min + max)) return theta;
  const turn = 2 * Math.PI;
  const half = (max < min ? max - min + turn : max - min) / 2;
  const offset = theta - min - half;
  return min + half + clamp(offset - turn * Math.round(offset / turn), -half, half);
}

/** Nothing, for what is neither kind of controls. `mayUpdate` says whether the game may be moved now. */
export function controlsOf(found: unknown, mayUpdate: () => boolean): Controls | undefined {
  if (!cameraOf(found)) return undefined;
  const orbit = found as OrbitControlsLike;
  // A game that renders on change applies new limits only in `update`.
  return orbit.object
    ? orbitControls(orbit, () => mayUpdate() && orbit.update())
    : cameraControls(found as CameraControlsLike);
}

/** The camera that something steers, if it is one of the two kinds of controls. */
export function cameraOf(found: unknown): Camera | undefined {
  const { object, target, camera, getFocalOffset, addEventListener } = Object(found);
  const steered = getFocalOffset ? camera : target?.isVector3 && object;
  return addEventListener && steered?.isCamera ? steered : undefined;
}

function orbitControls(controls: OrbitControlsLike, onChange: () => void): Controls {
  const camera = controls.object as Camera;
  const state = controls as unknown as OrbitState;
  const goal = camera.position.clone();

  function findGoal(angles: { theta: number; phi: number }): Point {
    const { _sphericalDelta: left, _panOffset: pan } = state;
    const theta = clampAzimuth(angles.theta + left.theta, state.minAzimuthAngle, state.maxAzimuthAngle);
    const phi = clamp(angles.phi + left.phi, state.minPolarAngle, state.maxPolarAngle);
    const radius = state.getDistance();
    goal.x = radius * Math.sin(phi) * Math.sin(theta);
    goal.y = radius * Math.cos(phi);
    goal.z = radius * Math.sin(phi) * Math.cos(theta);
    goal.applyQuaternion(state._quatInverse);
    goal.x += controls.target.x + pan.x;
    goal.y += controls.target.y + pan.y;
    goal.z += controls.target.z + pan.z;
    return toWorld(goal, camera);
  }

  const settings: Controls['settings'] = {
    enableDamping: {},
    dampingFactor: { min: 0.001, max: 1, step: 0.01 },
    rotateSpeed: SPEED,
    zoomSpeed: SPEED,
    panSpeed: SPEED,
    autoRotate: {},
    autoRotateSpeed: SPEED,
    screenSpacePanning: {},
    zoomToCursor: {},
    ...limitsWith(onChange),
  };
  const events: ['start' | 'end', boolean][] = [
    ['start', true],
    ['end', false],
  ];
  const rig = createRig(controls, events, (aim) => {
    aim.lookAt = controls.target;
    if (state._spherical && state.enableDamping) aim.goal = findGoal(state._spherical);
  });
  return { source: controls, owner: 'orbit-controls', camera, rig, settings };
}

function cameraControls(controls: CameraControlsLike): Controls {
  const camera = controls.camera as Camera;
  const [lookAt, goal, offset] = [0, 1, 2].map(() => camera.position.clone());
  const focal = controls as unknown as { getFocalOffset(out: Point, end: boolean): Point };
  const events: ['controlstart' | 'control' | 'controlend', boolean | undefined][] = [
    ['controlstart', true],
    ['control', undefined],
    ['controlend', false],
  ];

  /** A focal offset slides the camera and its line of sight along the camera's own axes. */
  function slid(point: Point, end: boolean): Point {
    focal.getFocalOffset(offset, end);
    offset.y = -offset.y;
    offset.applyQuaternion(camera.quaternion);
    return addStep(point, ORIGIN, offset);
  }

  const rig = createRig(controls, events, (aim) => {
    aim.lookAt = slid(controls.getTarget(lookAt as never, false), false);
    aim.goal = toWorld(slid(controls.getPosition(goal as never, true), true), camera);
  });
  const settings = {
    smoothTime: SECONDS,
    draggingSmoothTime: SECONDS,
    maxSpeed: LIMIT,
    azimuthRotateSpeed: SPEED,
    polarRotateSpeed: SPEED,
    dollySpeed: SPEED,
    truckSpeed: SPEED,
    dollyToCursor: {},
    infinityDolly: {},
    boundaryFriction: { min: 0, max: 1, step: 0.01 },
    ...limitsWith(() => keepLimits(controls as unknown as LimitedControls)),
  };
  return { source: controls, owner: 'camera-controls', camera, rig, settings };
}
