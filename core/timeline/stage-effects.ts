import type { Quat, StageSample, Vec3 } from '../../protocol/frame';
import { conjugate, DEGREES_PER_RADIAN, multiply, turnBetween } from '../math/quaternion';
import { distance, length, subtract } from '../math/vector';

/** How much of a camera's motion since the frame before is due to one stage. Lengths are in the game's units. */
export interface StageEffect {
  name: string;
  /** How far it holds the camera from where the stage before put it. The first stage has none. */
  offset?: number;
  moved: number;
  turnedDegrees: number;
  fovDegrees: number;
}

/** What a stage adds to the one before it. The first stage adds its whole pose. */
interface Contribution {
  name: string;
  shift: Vec3;
  turn: Quat;
  fov: number;
}

const NO_TURN: Quat = [0, 0, 0, 1];
const NOTHING: Contribution = { name: '', shift: [0, 0, 0], turn: NO_TURN, fov: 0 };

function contributionsOf(stages: readonly StageSample[] | undefined, camera: string): Contribution[] {
  const contributions: Contribution[] = [];
  let { shift: position, turn: rotation, fov } = NOTHING;
  for (const stage of stages ?? []) {
    if (stage.camera !== camera) continue;
    contributions.push({
      name: stage.name,
      shift: subtract(stage.position, position),
      turn: stage.rotation ? multiply(conjugate(rotation), stage.rotation) : NO_TURN,
      fov: (stage.fov ?? fov) - fov,
    });
    position = stage.position;
    rotation = stage.rotation ?? rotation;
    fov = stage.fov ?? fov;
  }
  return contributions;
}

/**
 * A stage moves the camera by as much as its contribution changed. A collision stage that holds the camera 2 m in
 * does not move it; in the frame in which it lets go, it does nothing at all, and moves it 2 m.
 * With no stages `before`, as after a cut, nothing has moved.
 */
export function stageEffects(
  stages: readonly StageSample[] | undefined,
  before: readonly StageSample[] | undefined,
  camera: string,
): StageEffect[] {
  const now = contributionsOf(stages, camera);
  const then = contributionsOf(before, camera);
  const comparable = now.length > 0 && then[0]?.name === now[0].name;
  const effect = (name: string, present: Contribution, past: Contribution, offset?: number): StageEffect => ({
    name,
    offset,
    moved: distance(present.shift, past.shift),
    turnedDegrees: turnBetween(present.turn, past.turn) * DEGREES_PER_RADIAN,
    fovDegrees: present.fov - past.fov,
  });
  const effects = now.map((present, i) => {
    const at = then.findIndex(({ name }) => name === present.name);
    const past = at < 0 ? NOTHING : then.splice(at, 1)[0];
    return effect(present.name, present, comparable ? past : present, i > 0 ? length(present.shift) : undefined);
  });
  // A stage that is only reported while it acts has let go.
  return comparable ? [...effects, ...then.map((past) => effect(past.name, NOTHING, past, 0))] : effects;
}
