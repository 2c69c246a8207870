import type { Mover } from '../causes/kinds';
import type { Evidence } from '../finding';
import { degrees, duration, figure, howOften, lasting, moment, percent, quoted } from './units';
import type { Wordings } from './wording';

export const INTERPOLATE =
  'Interpolate between the last two physics steps for drawing, and follow the interpolated position every frame.';
const DAMP = 'Damp the spring critically: damping = 2 × √stiffness.';
const EXPONENTIAL = 'Move by 1 − exp(−gain × dt) of what is left, which never overshoots.';
const SWINGING: Record<string, [name: string, evidence: Evidence[]]> = {
  camera: ['The camera', ['speed', 'lag', 'distance']],
  distance: ['The distance to the target', ['distance']],
  view: ['The view', ['turnRate']],
  fov: ['The field of view', ['fov']],
};

const named = (who: Mover): string => (who === undefined ? 'The camera' : quoted(who));

/** Rules about how the camera moves from frame to frame. */
export const MOTION_WORDS: Wordings<'jitter' | 'oscillation' | 'frame-rate-dependent' | 'drift'> = {
  jitter: {
    headline: 'The picture shakes',
    message: ({ distance = 0, angle, shareOfView, target }, telling) => {
      const what =
        target !== undefined
          ? `${quoted(target)} shook on screen`
          : angle === undefined
            ? 'The camera shook'
            : 'The view shook';
      const size = angle === undefined ? telling.length(distance) : degrees(angle);
      return `${what} by ${size} (${percent(shareOfView)} of the view) ${lasting(telling)}.`;
    },
    fix: 'Record the target, dt and the stages to find the source. If it is meant, record it as shake.',
    evidence: ({ angle, target }) =>
      angle !== undefined
        ? ['turnRate', 'dt']
        : target === undefined
          ? ['speed', 'acceleration', 'dt']
          : ['distance', 'dt'],
    causes: {
      'target-clock': {
        headline: 'The picture shakes because physics ticks out of step with the frames',
        text: ({ who, tickLength, frameRate, stalls }, { length }) =>
          `${who === undefined ? 'The camera, or what it follows,' : quoted(who)} moves in ticks of ${length(tickLength)} on another clock than the ${figure(frameRate)} Hz of the frames, and so ${stalls ? 'stands still in some frames' : 'makes more ticks in some frames than in others'}.`,
        fix: INTERPOLATE,
      },
      'target-shakes': {
        headline: 'The picture shakes because the target does',
        text: ({ target, targetShake }, { length }) =>
          `${quoted(target)} itself shakes by ${length(targetShake)} from frame to frame.`,
        fix: 'Find what pushes the target back and forth, such as two contacts or gravity against a snap to the ground. Meanwhile, smooth what the camera follows.',
      },
      'coarse-clock': {
        headline: "The picture shakes because the game's clock is coarse",
        text: ({ clockGrain }) => `Each step fits the frame's length rounded to ${duration(clockGrain)}.`,
        fix: "Take dt from the animation frame's own timestamp, or average it over a few frames.",
      },
      'update-order': {
        headline: 'The picture shakes because the camera is one frame late',
        text: ({ isSteady }) =>
          `The camera is one frame late. ${isSteady ? 'Each of its steps fits the length of the frame before.' : 'It runs before its target in some frames and after it in others.'}`,
        fix: 'Update the camera after its target has moved, last before drawing.',
      },
      'uneven-dt': {
        headline: 'The picture shakes because steps ignore dt',
        text: ({ who, shortestDt, longestDt }) =>
          `${named(who)} moves as far in every frame, while frames last from ${duration(shortestDt)} to ${duration(longestDt)}.`,
        fix: "Scale each step by that frame's own dt, and give the camera and its target the same dt.",
      },
      rounding: {
        headline: 'The picture shakes because positions are rounded',
        text: ({ who, grid }, { length }) => `${named(who)} snaps to a grid of ${length(grid)}.`,
        fix: 'Keep the exact position, and snap the camera and its target together only when drawing. Far from the origin, move the origin.',
      },
    },
  },
  oscillation: {
    headline: 'The camera swings back and forth',
    message: (seen, telling) => {
      const size =
        'angle' in seen && seen.angle !== undefined ? degrees(seen.angle) : telling.length(seen.distance ?? 0);
      if (seen.form === 'snaps') return `The camera snapped along its boom by up to ${size} ${lasting(telling)}.`;
      if (seen.form === 'overshoot')
        return `Overshot its desired position by ${size} (${percent(seen.share)} of the move) at ${moment(seen.time)}.`;
      return `${SWINGING[seen.what][0]} swung back and forth by up to ${size} at ${figure(seen.frequency)} Hz ${lasting(telling)}.`;
    },
    fix: 'Look for two things that set the same value, or a threshold that it keeps crossing, and give that a margin.',
    evidence: (seen) =>
      seen.form === 'swings' ? SWINGING[seen.what][1] : seen.form === 'snaps' ? ['distance'] : ['lag', 'speed'],
    causes: {
      underdamped: {
        headline: 'A spring rings',
        text: ({ dampingRatio }) => `It moves like a spring with a damping ratio of ${figure(dampingRatio)}.`,
        fix: DAMP,
      },
      gain: {
        headline: 'The follow overshoots on slow frames',
        text: ({ gainTimesDt, dt }) =>
          `It overshoots in every frame: gain × dt is ${figure(gainTimesDt)} at a dt of ${duration(dt)}.`,
        fix: EXPONENTIAL,
      },
      unstable: {
        headline: 'The follow is unstable, and swings ever wider',
        text: ({ growth, gainTimesDt }) =>
          `${gainTimesDt === undefined ? 'Each' : `Gain × dt is ${figure(gainTimesDt)}, so each`} swing is ${percent(growth)} of the one before.`,
        fix: ({ gainTimesDt }) => (gainTimesDt === undefined ? DAMP : EXPONENTIAL),
      },
      collision: {
        headline: 'The boom pumps against the level',
        text: ({ ray }) =>
          ray === undefined
            ? 'Collision pulls it in, and the follow pushes it back out.'
            : `The ray ${quoted(ray)} hits and clears in turn.`,
        fix: ({ ray }) =>
          ray === undefined
            ? 'Probe from the desired position, and wait before easing back out.'
            : 'Sweep a sphere in place of a ray, wait before easing back out, or let thin obstacles pass.',
      },
      'stepped-probe': {
        headline: 'The boom saws because its probe moves in steps',
        text: ({ stepLength }, { length }) =>
          `A surface is behind it all along, yet the boom's length comes in steps of ${length(stepLength)}.`,
        fix: 'Take the exact distance to the hit, in every frame.',
      },
    },
  },
  'frame-rate-dependent': {
    headline: 'Motion depends on the frame rate',
    message: ({ what, shortestDt, longestDt }, telling) =>
      `The ${what} depended on the frame rate ${lasting(telling)}, in frames of ${duration(shortestDt)} to ${duration(longestDt)}.`,
    fix: 'Scale what happens over time by dt, and nothing else.',
    evidence: ({ what }) =>
      what === 'position' ? ['dt', 'lag', 'speed'] : ['dt', what === 'rotation' ? 'turnRate' : 'fov'],
    causes: {
      'per-frame-smoothing': {
        headline: 'Smoothing is counted in frames',
        text: ({ share, shortestHalfLife, longestHalfLife }) =>
          `It covers ${percent(share)} of the way left in every frame, so its half-life went from ${duration(shortestHalfLife)} to ${duration(longestHalfLife)}.`,
        fix: 'Move by 1 − exp(−rate × dt) of the way left.',
      },
      'per-frame-step': {
        headline: 'The same step is added in every frame',
        text: ({ stepAngle, stepLength = 0 }, { length }) =>
          `It ${stepAngle === undefined ? `moves ${length(stepLength)}` : `turns ${degrees(stepAngle)}`} in every frame, however long that is.`,
        fix: 'Give it a speed, and multiply that by dt.',
      },
      'input-times-dt': {
        headline: 'Mouse motion is multiplied by dt',
        text: 'The turn for each pixel of the mouse grows with the length of the frame.',
        fix: "Do not multiply the mouse's motion by dt. It is a distance already, unlike a stick's.",
      },
    },
  },
  drift: {
    headline: "The camera's offset creeps, and stays",
    message: ({ distance }, telling) =>
      `The camera crept ${telling.length(distance)} out of place ${lasting(telling)}.`,
    fix: 'Work the pose out afresh in each frame, and do not add an offset to that of the frame before.',
    evidence: ['lag', 'distance'],
    causes: {
      shake: {
        headline: 'Shake is never taken off',
        text: ({ bursts }) => `It came to rest somewhere else after shaking, ${howOften(bursts)}.`,
        fix: 'Add shake to a copy of the pose, for drawing only.',
      },
    },
  },
};
