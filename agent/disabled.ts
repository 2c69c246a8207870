import type {
  AidHandle,
  CameraHandle,
  ControlFrameHandle,
  HintHandle,
  InputHandle,
  MeshHandle,
  RaysHandle,
  ReplayHandle,
  Scope,
  ShapesHandle,
  StateHandle,
  TargetHandle,
  ValueHandle,
  ZoneHandle,
} from './api';
import { Tunables } from './tunables';

type Handles = AidHandle &
  CameraHandle &
  ControlFrameHandle &
  HintHandle &
  InputHandle &
  MeshHandle &
  RaysHandle &
  ReplayHandle<unknown> &
  ShapesHandle &
  StateHandle &
  TargetHandle &
  ValueHandle &
  ZoneHandle;

function nothing(): void {}

/** Stands in for a handle of any kind. */
export const IDLE_HANDLE: Handles = {
  activate: nothing,
  add: nothing,
  aiming: nothing,
  at: nothing,
  begin: nothing,
  blend: nothing,
  box: nothing,
  candidate: nothing,
  capsule: nothing,
  cut: nothing,
  cylinder: nothing,
  desired: nothing,
  end: nothing,
  follow: nothing,
  force: nothing,
  guide: nothing,
  label: nothing,
  lens: nothing,
  lensShift: nothing,
  line: nothing,
  lookAt: nothing,
  orthographic: nothing,
  plane: nothing,
  pose: nothing,
  remove: nothing,
  set: nothing,
  shake: nothing,
  sphere: nothing,
  stage: nothing,
  step: nothing,
  viewport: nothing,
  weight: nothing,
  get volume(): ShapesHandle {
    return IDLE_HANDLE;
  },
};

const idle = (): Handles => IDLE_HANDLE;

export function disabledScope(tunables = new Tunables()): Scope {
  return {
    connected: false,
    camera: idle,
    target: idle,
    value: idle,
    state: idle,
    rays: idle,
    shapes: idle,
    zone: idle,
    hint: idle,
    input: idle,
    controlFrame: idle,
    mesh: idle,
    bounds: nothing,
    path: nothing,
    aid: idle,
    transition: nothing,
    event: nothing,
    mark: nothing,
    tune(...declaration) {
      try {
        tunables.register(...declaration);
      } catch {
        // An enabled scope reports the misuse. Neither throws.
      }
    },
    loadTuning: (file) => tunables.load(file),
    replay: (game) => ({ step: (dt, input) => game.step(dt, input) }),
    command: nothing,
    frame: (deltaSeconds, update) => update(deltaSeconds),
    beginFrame: (deltaSeconds) => deltaSeconds,
    endFrame: nothing,
    flightRecording: () => new Uint8Array(),
    flush: async () => false,
    close: async () => {},
  };
}
