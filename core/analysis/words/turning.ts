import { degrees, duration, figure, lasting, moment, quoted } from './units';
import type { Wording, Wordings } from './wording';

const REBUILD = "Keep yaw and pitch as numbers and rebuild the rotation from them, with yaw about the world's up axis.";

const OF_THE_HORIZON: Omit<Wording<'twist'>['causes'], 'pole'> = {
  'unclamped-pitch': {
    headline: 'Pitch is not clamped, so the view goes over the top',
    text: 'The pitch went on past straight up or down.',
    fix: 'Clamp the pitch to just short of ±90°.',
  },
  parent: {
    headline: 'The camera tips over with what it is fixed to',
    text: ({ parent }) => `It turned with ${quoted(parent)}, to which it is fixed.`,
    fix: 'Take only the position and the heading of what the camera is fixed to, and keep its own up axis.',
  },
  'wrong-axes': {
    headline: 'The run is read with the wrong axes',
    text: ({ up }) =>
      up === undefined
        ? 'The camera lies on its side or upside down throughout, so its own up axis is likely another.'
        : `The camera turns about the ${up} axis and keeps level to it, so that is likely the world's up.`,
    fix: 'Open the file with the preset of the engine that wrote it, or declare the right `space`.',
  },
};

export const TURNING_WORDS: Wordings<'twist' | 'roll' | 'long-way' | 'fast-turn' | 'unresponsive'> = {
  twist: {
    headline: 'The picture spins at the pole',
    message: ({ angle }, { start, end }) =>
      `The picture spun ${degrees(angle)} in ${duration(end - start)} from ${moment(start)}.`,
    fix: 'Keep the view short of straight up or down.',
    evidence: ['turnRate'],
    causes: {
      ...OF_THE_HORIZON,
      pole: {
        headline: 'The picture spins as the view passes the pole',
        text: ({ angleFromPole, way }) =>
          `The view came within ${degrees(angleFromPole)} of straight ${way}, where a look-at cannot tell which way is up.`,
        fix: "Clamp the pitch short of the pole, or take the look-at's up vector from the frame before.",
      },
    },
  },
  roll: {
    headline: 'The horizon stays tilted',
    message: ({ angle }, telling) => `The horizon was tilted ${lasting(telling)}, by as much as ${degrees(angle)}.`,
    fix: 'Look for what sets the roll and does not take it off again. If the tilt is meant, accept it.',
    evidence: ['roll'],
    causes: {
      ...OF_THE_HORIZON,
      accumulated: {
        headline: 'Rotations add up to a tilted horizon',
        text: "The tilt grew from yaw and pitch about the camera's own axes: rotations are adding up.",
        fix: REBUILD,
      },
      'euler-order': {
        headline: 'Pitch is applied before yaw, which tilts the horizon',
        text: 'The camera pitches about an axis of the world, and not about its own right axis.',
        fix: "Apply yaw first. In three.js, set the rotation's order to `YXZ`.",
      },
    },
  },
  'long-way': {
    headline: 'The camera turns the long way round',
    message: ({ angle }, { start, end }) =>
      `Swept ${degrees(angle)} in ${duration(end - start)} from ${moment(start)}, where ${degrees(360 - angle)} the other way would have done.`,
    fix: 'Turn by the shortest arc.',
    evidence: ['turnRate', 'lag'],
    causes: {
      seam: {
        headline: 'The camera turns the long way round where yaw wraps',
        text: 'Yaw was interpolated as a plain number across the seam where it wraps.',
        fix: 'Wrap the difference in yaw to ±180° before blending, or negate one quaternion when their dot product is negative.',
      },
    },
  },
  'fast-turn': {
    headline: 'The view turns too fast',
    message: ({ rate }, telling) => `Turned at up to ${figure(rate)}°/s ${lasting(telling)}.`,
    fix: 'Limit the turn rate.',
    evidence: ['turnRate'],
    causes: {
      'close-target': {
        headline: 'The view whips round after a target that is close by',
        text: ({ target }) => `It tracked ${quoted(target)}, which moved fast and close by.`,
        fix: 'Limit the turn rate, or keep farther from the target.',
      },
    },
  },
  unresponsive: {
    headline: 'The camera stops answering the mouse',
    message: ({ angle }, telling) =>
      `The view stood still ${lasting(telling)}, while the mouse moved enough to turn it ${degrees(angle)}.`,
    fix: 'Look for what switched the controls off, or took their listener away, just before this.',
    evidence: ['turnRate'],
    causes: {},
  },
};
