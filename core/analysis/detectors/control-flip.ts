import type { ControlFrameSample, Frame, InputSample } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { angleBetween, isFinitePoint } from '../../math/vector';
import type { FrameDetector } from './detector';

interface Reading {
  time: number;
  forward: ControlFrameSample['forward'];
  stick: ControlFrameSample['forward'];
  cut: boolean;
}

/** A stick pushed less than this far is not held. */
const HELD = 0.3;
/** Radians. A stick that moved more than 25° was steered, not held. */
const STEADY = 0.44;
/** Radians. Within a degree, a control frame has not moved. */
const SAME_WAY = 0.02;
const READINGS_KEPT = 64;

/** The stick of the same name, or else the first that is not for looking. */
function stickOf({ inputs }: Frame, name: string): InputSample | undefined {
  return inputs?.find((input) => input.name === name) ?? inputs?.find((input) => !/look|aim|cam/i.test(input.name));
}

export const controlFlip: FrameDetector<'control-flip'> = ({ limits, report, judged }) => {
  let recent = new Map<string, Reading[]>();
  return (frame, main) => {
    if (!frame.controlFrames && recent.size === 0) return;
    const { time } = frame;
    const earlier = recent;
    recent = new Map();
    for (const { name, forward } of frame.controlFrames ?? []) {
      const input = stickOf(frame, name);
      if (!input || !isFinitePoint(forward)) continue;
      judged();
      const { x = 0, y = 0 } = input;
      // A player who swings the camera expects the controls to swing with it.
      if (!(x * x + y * y > HELD * HELD) || main?.aiming) continue;
      const readings = frame.dropped ? [] : (earlier.get(name) ?? []);
      const now: Reading = { time, forward, stick: [x, y, 0], cut: main?.dt === 0 };
      readings.push(now);
      while (readings.length > READINGS_KEPT || (readings.length > 2 && time - readings[0].time > limits.seconds)) {
        readings.shift();
      }
      recent.set(name, readings);
      const [first] = readings;
      const swing = angleBetween(first.forward, forward) * DEGREES_PER_RADIAN;
      const seconds = time - first.time;
      if (swing <= limits.angle * Math.max(1, seconds / limits.seconds)) continue;
      if (readings.some(({ stick }) => angleBetween(stick, now.stick) > STEADY)) continue;
      // The swing began after the last reading that was still where the first one was.
      const start =
        readings.findLast((each) => angleBetween(each.forward, first.forward) < SAME_WAY)?.time ?? first.time;
      const end = readings.find((each) => angleBetween(each.forward, forward) < SAME_WAY)?.time ?? time;
      const cut = readings.some((each) => each.cut);
      report({
        start,
        end,
        size: swing,
        key: name,
        symptom: { name, angle: swing },
        cause: cut ? { kind: 'cut' } : undefined,
      });
    }
  };
};
