import { length } from '../../math/vector';
import type { ViewDetector } from './detector';

/** A view that turns by this part of what the hand asks for does not answer it. */
const DEAF = 0.02;
/** Seconds of a still hand after which its motion is counted afresh. */
const HAND_RESTS = 3;
/** Degrees asked for in each direction, or in one. A limit of yaw stops one way only, and nobody pushes on so far. */
const ASKED = { eachWay: 10, oneWay: 180 };

export const unresponsive: ViewDetector<'unresponsive'> = ({ limits, report, judged }) => {
  let ignored: { start: number; end: number; left: number; right: number } | undefined;
  return ({ input, turn, step, targetStep, traits, time, dt, blending }) => {
    const gain = input.across === 0 ? undefined : traits.pointer.gain(input.grip);
    const asked = (gain ?? 0) * input.across;
    // A cutscene may take the camera from the player, and then turns or moves it by itself.
    const isBusy = blending || (length(step) > 0 && length(targetStep) === 0 && input.pixels === 0);
    if (dt === 0 || isBusy || (asked !== 0 && Math.abs(turn[1]) > DEAF * Math.abs(asked))) ignored = undefined;
    else if (asked !== 0) {
      if (!ignored || time - ignored.end > HAND_RESTS) ignored = { start: time - dt, end: time, left: 0, right: 0 };
      ignored.end = time;
      ignored[asked < 0 ? 'left' : 'right'] += Math.abs(asked);
    }
    if (gain === undefined) return;
    judged();
    if (!ignored || time - ignored.start < limits.seconds) return;
    const { start, left, right } = ignored;
    if (Math.min(left, right) < ASKED.eachWay && left + right < ASKED.oneWay) return;
    report({ start, end: time, size: left + right, symptom: { angle: left + right }, joinWithin: HAND_RESTS });
  };
};
