import { degrees, duration, lasting, moment, quoted } from './units';
import type { Wordings } from './wording';

const HOLD_CONTROLS = 'Hold the old control frame until the stick is released or moved.';
const MARGIN = 'Overlap the triggers so that leaving takes more than entering, or hold a winner for a minimum time.';
const LOOK_BEFORE = 'Look at the moments before it: a fail-safe hides a fault, and does not mend it.';

/** Rules about hints, cuts and controls. */
export const DIRECTION_WORDS: Wordings<'hint-thrash' | 'bad-cut' | 'control-flip' | 'fail-safe'> = {
  'hint-thrash': {
    headline: 'Hints or cameras flip back and forth',
    message: ({ what, flips, between }, telling) => {
      const [a, b] = between.map((name) => (name === undefined ? 'none' : quoted(name))).sort();
      return `The ${what} flipped ${flips} times between ${a} and ${b} ${lasting(telling)}.`;
    },
    fix: MARGIN,
    evidence: ['distance', 'speed'],
    causes: {
      'equal-priority': {
        headline: 'Hints of equal priority flip back and forth',
        text: ({ priority }) => `Both have priority ${priority}.`,
        fix: MARGIN,
      },
    },
  },
  'bad-cut': {
    headline: 'A cut breaks a rule of editing',
    message: ({ time, angle, subject }) =>
      `The cut at ${moment(time)} moved ${degrees(angle)} round ${subject === undefined ? 'its subject' : quoted(subject)}.`,
    fix: 'Blend instead.',
    evidence: ['distance', 'fov'],
    causes: {
      'jump-cut': {
        headline: 'A cut hardly changes the shot',
        text: 'The two shots are so alike that the cut reads as a glitch.',
        fix: ({ leastAngle }) =>
          `Move at least ${degrees(leastAngle)} round the subject, change the size of the shot, or blend instead.`,
      },
      'crossed-line': {
        headline: 'A cut crosses the line of action',
        text: ({ subjects: [one, other] }) =>
          `The two shots are on opposite sides of ${other === undefined ? `the path of ${quoted(one)}` : `the line from ${quoted(one)} to ${quoted(other)}`}, so left and right changed places.`,
        fix: 'Keep both shots on one side of the line, or pass through a shot that is on it.',
      },
    },
  },
  'control-flip': {
    headline: 'The controls swing while the stick is held',
    message: ({ name, angle }, { start, end }) =>
      `The control frame ${quoted(name)} swung ${degrees(angle)} in ${duration(end - start)} at ${moment(end)}, while the stick was held.`,
    fix: HOLD_CONTROLS,
    evidence: ['turnRate'],
    causes: {
      cut: {
        headline: 'The controls swing at a cut',
        text: 'It followed the camera across a cut.',
        fix: HOLD_CONTROLS,
      },
    },
  },
  'fail-safe': {
    headline: 'A fail-safe fires',
    message: (_, { start, count }) => `A fail-safe fired ${count > 1 ? `${count} times from` : 'at'} ${moment(start)}.`,
    fix: LOOK_BEFORE,
    evidence: ['distance', 'lag'],
    causes: {
      reported: { headline: 'A fail-safe fires', text: ({ text }) => `The game said: ${text}`, fix: LOOK_BEFORE },
    },
  },
};
