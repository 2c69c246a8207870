import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { dot, length } from '../../math/vector';
import { causeOfTilt, wrongAxes } from '../causes/horizon';
import { Episode } from '../signals/episode';
import { Horizon, isSteep } from '../signals/horizon';
import { between, rollOf, type Sample } from '../signals/sample';
import type { ViewDetector } from './detector';

/** m/s² toward the centre of a bend. From here on, a tilt is taken for banking. */
const BANKING = 1;
/** The cosine of 60°. Only travel within that of the view makes a bend. */
const AHEAD = 0.5;
/** Seconds. A walk may look like banking for a moment, and between sparser samples a tilt may have come and gone. */
const LAPSE = 0.6;
/** Degrees. No head, hand or road holds such a tilt. */
const CAPSIZED = 60;
/** A lean that is down to this part of what it was is on its way back, and not staying. */
const RETURNING = 0.7;
/** Seconds between looks at a tilt that lasts, and within which tilts are one finding. */
const LOOK_EVERY = 0.1;
const ONE_TILT = 2;

export const roll: ViewDetector<'roll'> = ({ limits, world, report, judged }) => {
  const horizon = new Horizon();
  const [tilted, capsized] = [new Episode(LAPSE), new Episode(LAPSE)];
  let lookedAt = -Infinity;
  return (sample, shot) => {
    const { rotation, forward, dt, time, camera, traits } = sample;
    if (!rotation || !forward) return;
    judged();
    const side = Math.sign(horizon.roll);
    horizon.push(sample, shot[shot.length - 2], rotation, forward);
    const tilt = Math.abs(horizon.roll);
    const shows = !isSteep(sample) || horizon.pitchedOver?.byPlayer === true;
    const isTilted = tilt > limits.angle && shows && (Math.sign(horizon.roll) === side || tilt > 90) && dt < LAPSE;
    const isCapsized = capsized.lasts(sample, isTilted && tilt > CAPSIZED, limits.seconds);
    const lasts = tilted.lasts(
      sample,
      isTilted && (tilt > CAPSIZED || !isBanking(sample, horizon.roll)),
      limits.seconds,
    );
    if (!lasts || time - lookedAt < LOOK_EVERY) return;
    lookedAt = time;
    const cause = causeOfTilt(horizon, sample);
    const ofAxes = (): ReturnType<typeof wrongAxes> => wrongAxes(traits.attitudes, { camera }, world.space);
    const isCodes = cause !== undefined && cause.kind !== 'parent';
    const [earlier] = between(shot, time - limits.seconds);
    const stays = !horizon.sways && tilt >= RETURNING * Math.abs(rollOf(earlier.rotation ?? rotation));
    if (!isCodes && !stays && !isCapsized && !ofAxes()) return;
    report({
      start: tilted.start,
      end: time,
      size: tilt,
      symptom: { angle: tilt },
      cause: () => ofAxes() ?? cause,
      votes: 1,
      joinWithin: ONE_TILT,
    });
  };
};

/** A bank leans into its bend. */
function isBanking({ step, turn, forward, dt }: Sample, angle: number): boolean {
  const cornering = (length(step) * Math.abs(turn[1])) / DEGREES_PER_RADIAN / dt ** 2;
  return (
    cornering > BANKING && angle * turn[1] > 0 && forward !== undefined && dot(step, forward) > AHEAD * length(step)
  );
}
