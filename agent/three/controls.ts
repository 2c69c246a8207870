import type { Quaternion, TunableOptions, Vector3 } from '../api';
import { realNowMs } from '../platform';
import type { CameraControlsLike, OrbitControlsLike } from './api';
import type { Rig } from './cameras';
import { IDENTITY, transform } from './matrix';
import type { Camera, Point } from './objects';

/** The camera glides on after the player lets go, and a turn of the wheel has no duration at all. */
const GLIDE_MS = 500;

export interface Controls {
  camera: Camera;
  rig: Rig;
  settings: Record<string, TunableOptions>;
}

const LIMIT = { min: 0, step: 0.1 };
const SPEED = { step: 0.1 };
const POLAR = { min: 0, max: Math.PI, step: 0.01, unit: 'rad' };
const AZIMUTH = { step: 0.01, unit: 'rad' };
const SECONDS = { min: 0, step: 0.01, unit: 's' };
const SHARED_SETTINGS = {
  minDistance: LIMIT,
  maxDistance: LIMIT,
  minPolarAngle: POLAR,
  maxPolarAngle: POLAR,
  minAzimuthAngle: AZIMUTH,
  maxAzimuthAngle: AZIMUTH,
  minZoom: LIMIT,
  maxZoom: LIMIT,
};

interface Emitter<Type> {
  addEventListener(type: Type, listener: () => void): void;
  removeEventListener(type: Type, listener: () => void): void;
}

/** `events` says of each event whether the player holds the camera after it, or leaves that as it was. */
function createRig<Type extends string>(
  controls: Emitter<Type>,
  events: [Type, holding: boolean | undefined][],
  report: Rig['report'],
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
    report(handle) {
      if (holding || realNowMs() - touchedMs < GLIDE_MS) handle.aiming();
      report(handle);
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

function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** The limits are a pair of directions, so they may lie on either side of the half turn. */
function clampAzimuth(theta: number, min: number, max: number): number {
  if (!Number.isFinite(min + max)) return theta;
  const turn = 2 * Math.PI;
  const half = (max < min ? max - min + turn : max - min) / 2;
  const offset = theta - min - half;
  return min + half + clamp(offset - turn * Math.round(offset / turn), -half, half);
}

export function orbitControls(controls: OrbitControlsLike, onChange: () => void): Controls {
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
    ...SHARED_SETTINGS,
  };
  for (const key of Object.keys(SHARED_SETTINGS)) settings[key] = { ...settings[key], onChange };
  const events: ['start' | 'end', boolean][] = [
    ['start', true],
    ['end', false],
  ];
  const rig = createRig(controls, events, (handle) => {
    handle.lookAt(controls.target);
    if (state._spherical && state.enableDamping) handle.desired(findGoal(state._spherical));
  });
  return { camera, rig, settings };
}

export function cameraControls(controls: CameraControlsLike): Controls {
  const camera = controls.camera as Camera;
  const point = camera.position.clone();
  const offset = camera.position.clone();
  const focal = controls as unknown as { getFocalOffset(out: Point, end: boolean): Point };
  const events: ['controlstart' | 'control' | 'controlend', boolean | undefined][] = [
    ['controlstart', true],
    ['control', undefined],
    ['controlend', false],
  ];

  /** A focal offset slides the camera and its line of sight along the camera's own axes. */
  function slid(found: Vector3, end: boolean): Point {
    focal.getFocalOffset(offset, end);
    offset.y = -offset.y;
    offset.applyQuaternion(camera.quaternion);
    point.x = found.x + offset.x;
    point.y = found.y + offset.y;
    point.z = found.z + offset.z;
    return point;
  }

  const rig = createRig(controls, events, (handle) => {
    handle.lookAt(slid(controls.getTarget(point as never, false), false));
    handle.desired(toWorld(slid(controls.getPosition(point as never, true), true), camera));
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
    ...SHARED_SETTINGS,
  };
  return { camera, rig, settings };
}
