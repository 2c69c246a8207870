import type { Vec3 } from '../../../protocol/frame';
import { distance, length } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Sample } from '../signals/sample';

/** Metres. A target that goes this far in one frame is in another scene. To a spawn point, a shorter way will do. */
const FAR = 10;
const TO_A_SPAWN = 2;
/** It must also be this many times its usual step and, in a flat game, this part of the view, whatever a metre is there. */
const TIMES_TRAVEL = 4;
const ACROSS_THE_VIEW = 0.15;
/** Metres within which two landings are one spot. A body may be put in the air, and drop. */
const SAME_SPOT = 0.5;
/** m/s downward: a fall of five metres, from which games put the player back. */
const FALLING = 10;
const SPOTS_KEPT = 32;

const placeOf = ({ target, position }: Sample): Vec3 => target?.position ?? position;

export function noteStart(sample: Sample): void {
  const { landings } = sample.traits;
  if (landings.length === 0) landings.push({ place: placeOf(sample), count: 1 });
}

/**
 * Whether the player was put somewhere else between two samples. A spot shows itself to be a spawn point when the run
 * began there or another jump ends there, which may be later.
 */
export function teleported(from: Sample, to: Sample, space: SpaceConverter): (() => boolean) | undefined {
  const [left, place] = [placeOf(from), placeOf(to)];
  const meters = distance(left, place);
  const viewHeight = space.meters(to.camera.orthoHeight ?? 0);
  const step = from.target ? from.targetStep : from.step;
  const travel = from.dt > 0 ? (length(step) * (to.time - from.time)) / from.dt : 0;
  const least = Math.max(TO_A_SPAWN, TIMES_TRAVEL * travel, ACROSS_THE_VIEW * viewHeight);
  if (meters < least || from.target?.name !== to.target?.name) return undefined;
  const fell = -step[1] > FALLING * from.dt && place[1] - left[1] > TO_A_SPAWN;
  if (fell || (to.target && meters > FAR)) return () => true;
  // A camera by itself may hop among fixed places, or by a boom's length.
  const { landings } = to.traits;
  const spotAt = (point: Vec3): (typeof landings)[number] | undefined =>
    landings.find((spot) => distance(spot.place, point) < SAME_SPOT);
  if (!to.target && (meters < FAR || spotAt(left))) return undefined;
  const spot = spotAt(place) ?? { place, count: 0 };
  if (spot.count++ === 0 && landings.push(spot) > SPOTS_KEPT) landings.splice(1, 1);
  return () => spot.count > 1;
}
