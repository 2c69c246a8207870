import { INTERPOLATE } from './motion';
import { degrees, figure, lasting, moment, quoted } from './units';
import type { Wording, Wordings } from './wording';

/** "The `collision` stage moved it when the ray hit.", or with no stage, "The ray hit." */
function when(stage: string | undefined, event: string): string {
  if (stage === undefined) return `${event[0].toUpperCase()}${event.slice(1)}.`;
  return `The ${quoted(stage)} stage moved it when ${event}.`;
}

function ofAnyJump(what: string): Wording<'fov-snap'>['causes'] {
  return {
    edit: {
      headline: `${what} jumps when a value is edited`,
      text: ({ stage, path, value }) =>
        when(stage, `${quoted(path)} was set to ${typeof value === 'number' ? figure(value) : value}`),
      fix: 'Ease toward an edited value if it changes in play.',
    },
    hint: {
      headline: `${what} jumps when a hint changes`,
      text: ({ stage, hint, won }) => when(stage, `the hint ${quoted(hint)} ${won ? 'won' : 'ended'}`),
      fix: "Blend the hint's values in and out, or declare a cut.",
    },
    blend: {
      headline: `${what} jumps in a blend`,
      text: ({ stage, change }) => when(stage, `a blend ${change}`),
      fix: 'Start each blend from the pose on screen, and run its weight all the way.',
    },
    stage: {
      headline: `${what} jumps in one of its stages`,
      text: ({ stage }) => `The ${quoted(stage)} stage moved it.`,
      fix: 'Ease what that stage changes, or declare a cut.',
    },
  };
}

export const JUMP_WORDS: Wordings<'pop' | 'fov-snap' | 'slide-in'> = {
  pop: {
    headline: 'The camera jumps',
    message: ({ distance, angle, time, returned }, { count, length }) => {
      const amounts = [
        distance === undefined ? [] : length(distance),
        angle === undefined ? [] : degrees(angle),
      ].flat();
      return `Popped ${amounts.join(' and ')}${returned ? ' and back' : ''} at ${moment(time)}${count > 1 ? `, the largest of ${count} jumps` : ''}.`;
    },
    fix: 'Ease the move, or declare a cut if it is meant.',
    evidence: ({ distance }) => (distance === undefined ? ['turnRate'] : ['speed', 'distance']),
    causes: {
      ...ofAnyJump('The camera'),
      collision: {
        headline: ({ boomChange }) => `The boom snaps when its ray ${boomChange > 0 ? 'clears' : 'hits'}`,
        text: ({ stage, ray, material, boomChange }) => {
          const what = material === undefined ? 'an obstacle' : quoted(material);
          const by = ray === undefined ? 'the boom' : `the ray ${quoted(ray)}`;
          return when(stage, `${by} ${boomChange > 0 ? 'cleared' : 'hit'} ${what}`);
        },
        fix: ({ boomChange }) => (boomChange > 0 ? 'Ease the boom out.' : 'Probe ahead, and ease the boom in early.'),
      },
      target: {
        headline: 'The camera jumps with its target',
        text: ({ stage, target, targetJump }, { length }) =>
          when(
            stage,
            targetJump === undefined
              ? `the target changed to ${quoted(target)}`
              : `${quoted(target)} jumped ${length(targetJump)}`,
          ),
        fix: 'Declare a cut when the target teleports, or smooth what the camera follows.',
      },
      aid: {
        headline: 'The camera jumps with a navigation aid',
        text: ({ stage, aid, what }) => when(stage, `the ${what} of ${quoted(aid)} changed at once`),
        fix: ({ what }) =>
          what === 'force'
            ? 'Fade the force to nothing at the edge of its reach, or apply it before the smoothing.'
            : 'Blend the weights of neighbouring points, or smooth the move toward the place that they give.',
      },
      teleport: {
        headline: 'The player is put somewhere else',
        text: ({ target }) =>
          `${target === undefined ? 'The player' : quoted(target)} respawned or teleported, and the camera went along.`,
        fix: 'Nothing needs mending. A declared cut takes this note away.',
      },
      goal: {
        headline: 'The camera jumps with its goal',
        text: 'The desired position jumped, and the camera went with it.',
        fix: 'Smooth the move toward the goal.',
      },
      'target-clock': {
        headline: 'The camera jumps because physics ticks out of step with the frames',
        text: 'The frame had more or fewer ticks of a physics clock than those around it.',
        fix: INTERPOLATE,
      },
      stair: {
        headline: 'The eye jumps at a step',
        text: 'The eye went straight up or down in one frame, in mid-walk, as a body does on a stair.',
        fix: "Ease the eye's height toward the body's.",
      },
      'update-order': {
        headline: 'The camera is one frame late, and jumps after a long frame',
        text: 'Each step fits the length of the frame before, so a long frame shows one frame late.',
        fix: 'Update the camera after its target has moved, last before drawing.',
      },
      'uneven-dt': {
        headline: 'The camera falls behind in a long frame, because its steps ignore dt',
        text: 'It moved as far in that frame as in the shorter ones around it.',
        fix: "Scale each step by that frame's own dt.",
      },
      'input-spike': {
        headline: 'The view jumps while the player aims',
        text: 'One frame of aiming was far larger than those around it.',
        fix: 'Drop the first mouse delta after a pointer lock or a change of focus, and cap the rest.',
      },
    },
  },
  'fov-snap': {
    headline: 'The lens snaps',
    message: (snap, { length }) =>
      'fromFov' in snap
        ? `The field of view snapped from ${degrees(snap.fromFov)} to ${degrees(snap.toFov)} at ${moment(snap.time)}.`
        : `The view's height snapped from ${length(snap.fromHeight)} to ${length(snap.toHeight)} at ${moment(snap.time)}.`,
    fix: 'Ease the lens, or declare a cut.',
    evidence: ['fov'],
    causes: ofAnyJump('The lens'),
  },
  'slide-in': {
    headline: 'The camera slides into place',
    message: ({ distance }, telling) => `The camera slid ${telling.length(distance)} into place ${lasting(telling)}.`,
    fix: 'Put the camera at its goal before the first frame is drawn.',
    evidence: ['speed', 'distance'],
    causes: {
      origin: {
        headline: 'The scene opens with the camera sliding in from the origin',
        text: 'It began at the origin, and was smoothed toward its goal from there.',
        fix: 'Put the camera, and whatever is smoothed, at its goal before the first frame is drawn.',
      },
      teleport: {
        headline: 'The camera flies after a target that has teleported',
        text: ({ target }) => `${quoted(target)} respawned or teleported, and the camera was smoothed toward it.`,
        fix: 'If that flight is not meant, put the camera at its goal when the target teleports.',
      },
    },
  },
};
