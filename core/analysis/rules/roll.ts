import type { Vec3 } from '../../../protocol/frame';
import { dot, length } from '../../math/vector';
import type { ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import { rollOf } from '../signals/sample';
import { degrees, lasting } from '../words/units';

/** The sine of 70°. Beyond that pitch the horizon is far out of view, and roll is hard to tell from yaw. */
const STEEPEST = 0.94;
/** m/s² toward the centre of a bend. From here on, a tilt is taken for banking. */
const BANKING = 1;
/** °/s of wobble, back and forth, that marks a hand, a boat or a cockpit. A fault holds still or drifts. */
const WOBBLE = 1.5;
/** A tilt this many times too large, or too long, is a fault however it wobbles. */
const GROSS = 3;
/** Seconds between the readings that wobble is measured on, so that rounding does not add up. */
const READING = 0.1;

export const roll: ViewRule<'roll'> = ({ limits, report, judged }) => {
  // A walk may look like banking for a moment.
  const spell = new Spell(0.6);
  /** Of the current spell: the tilt at each reading, and how much the view had turned by then. */
  let readings: { time: number; tilt: number; turned: number }[] = [];
  let turned = 0;
  let side = 0;
  return (sample) => {
    const { rotation, forward, dt, time } = sample;
    if (!rotation || !forward) return;
    judged();
    const angle = rollOf(rotation);
    const tilt = Math.abs(angle);
    const cornering = dt > 0 ? (length(sample.step) / dt) * (Math.abs(sample.turn[1]) / dt) * (Math.PI / 180) : 0;
    // A bank leans into its bend, and only travel along the view makes a bend.
    const banks = cornering > BANKING && angle * sample.turn[1] > 0 && isAhead(sample.step, forward);
    const sameSide = Math.sign(angle) === side || tilt > 90;
    side = Math.sign(angle);
    const tilted = tilt > limits.angle && Math.abs(forward[1]) < STEEPEST && sameSide && dt < 0.6;
    const lasts = spell.lasts(sample, tilted && !banks, limits.seconds);
    if (!tilted) {
      if (readings.length > 0) readings = [];
      return;
    }
    turned += length(sample.turn);
    if (time - (readings.at(-1)?.time ?? -Infinity) < READING) return;
    readings.push({ time, tilt, turned });
    while (readings.length > 2 && time - readings[1].time >= limits.seconds) readings.shift();
    const [first] = readings;
    if (!lasts || time - first.time < limits.seconds - READING) return;
    const travel = readings.reduce(
      (total, each, i) => total + Math.abs(each.tilt - readings[Math.max(0, i - 1)].tilt),
      0,
    );
    const wobble = (travel - Math.abs(tilt - first.tilt)) / (time - first.time);
    // A lean that is on its way back is not staying.
    const isSteady = wobble <= WOBBLE * Math.max(1, tilt / 10) && tilt >= 0.7 * first.tilt;
    const isGross =
      readings.every((each) => each.tilt > GROSS * limits.angle) || time - spell.start > GROSS * limits.seconds;
    if (!isSteady && !isGross) return;
    const grew = tilt - first.tilt > 0.2 && turned - first.turned > 3 * (tilt - first.tilt);
    report({
      start: spell.start,
      end: time,
      size: tilt + (grew ? 360 : 0),
      joinWithin: 2,
      explain: (span) => ({
        message: `The horizon was tilted ${lasting(span)}, by as much as ${degrees(tilt)}.`,
        cause: grew
          ? { kind: 'accumulated', text: 'The tilt grew as the view turned: rotations are adding up.' }
          : undefined,
        fix: "Keep yaw and pitch as numbers and rebuild the rotation from them, with yaw about the world's up axis.",
        evidence: ['roll'],
      }),
    });
  };
};

function isAhead(step: Vec3, forward: Vec3): boolean {
  return dot(step, forward) > 0.5 * length(step);
}
