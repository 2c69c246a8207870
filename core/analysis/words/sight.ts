import { degrees, figure, lasting, moment, percent, quoted } from './units';
import type { Telling, Wording, Wordings } from './wording';

const sweep = (radius: number, { length }: Telling): string =>
  `a sphere${radius > 0 ? ` of at least ${length(radius)}` : ''} from the pivot to the final position, after every offset`;

const OF_THE_LEVEL: Pick<Wording<'clipping'>['causes'], 'no-collision' | 'slow-pull-in'> = {
  'no-collision': {
    headline: 'Nothing keeps the camera out of walls',
    text: 'The camera casts no ray along its boom, and was never held in by the level.',
    fix: 'Sweep a sphere from the pivot to the camera, and shorten the boom to where it hits.',
  },
  'slow-pull-in': {
    headline: 'The boom comes in too late after its ray hits',
    text: ({ ray }) => `The ray ${quoted(ray)} had hit, and the boom was still easing in.`,
    fix: 'Never let the boom be longer than the hit allows, and ease it only on the way out. To soften that, probe ahead.',
  },
};

const PROBE_OFF: Wording<'clipping'>['causes']['probe-off'] = {
  headline: 'Collision is switched off at times, and the camera goes into the level',
  text: ({ boom }, { length }) =>
    `The game casts a ray along the boom at other times, but cast none here, with the boom at ${length(boom)}.`,
  fix: 'Probe in every frame, also at the least distance, and never let the boom be longer than the hit allows.',
};

/** Rules about what the camera sees, and where it is. */
export const SIGHT_WORDS: Wordings<'clipping' | 'out-of-world' | 'occluded' | 'off-screen' | 'too-far'> = {
  clipping: {
    headline: 'The camera cuts into the level',
    message: (seen, telling) => {
      if (seen.form === 'through') return `The camera passed through ${quoted(seen.mesh)} at ${moment(seen.time)}.`;
      const what =
        seen.form === 'target' ? `${telling.length(seen.distance)} into ${quoted(seen.target)}` : quoted(seen.mesh);
      return `The near plane cut ${what} ${lasting(telling)}.`;
    },
    fix: 'Keep the camera, with the corners of its near plane, clear of that surface.',
    evidence: ['distance'],
    causes: {
      ...OF_THE_LEVEL,
      'near-plane': {
        headline: 'The near plane is too large for the room that the camera keeps',
        text: ({ near, cornerReach }, { length }) =>
          `The eye was clear, but a near plane at ${length(near)} has corners that reach ${length(cornerReach)} from it.`,
        fix: ({ nearThatFits }, { length }) =>
          nearThatFits === undefined
            ? 'Lower `near`, to about a tenth of a metre.'
            : `Lower \`near\`. At ${length(nearThatFits)} it is clear here.`,
      },
      'probe-off': PROBE_OFF,
      'probe-misses': {
        headline: "The boom's ray misses what the camera cuts",
        text: "The game's own ray was clear, so it misses this surface or this spot.",
        fix: ({ cornerReach }, telling) =>
          `Check that the probe tests this mesh, and sweep ${sweep(cornerReach, telling)}.`,
      },
      'probe-too-small': {
        headline: 'The boom stops too near the surface for the near plane',
        text: ({ cornerReach }, { length }) =>
          `The boom's ray keeps the eye out, but the near plane's corners reach ${length(cornerReach)} from it.`,
        fix: ({ cornerReach }, telling) => `In place of the ray, sweep ${sweep(cornerReach, telling)}.`,
      },
      collision: {
        headline: 'The boom lets out through a surface',
        text: ({ ray }) => `It went through when the ray ${quoted(ray)} cleared.`,
        fix: 'Probe as far as the boom is about to go, and from the pivot.',
      },
      'first-person': {
        headline: 'The camera passes through its target on the way into first person',
        text: 'It went on into the target, and stayed there looking out.',
        fix: 'If that shows, cut to first person, or hide the target for the move.',
      },
      'too-close': {
        headline: 'The camera comes so close that it cuts its target',
        text: ({ targetDistance }, { length }) => `The camera came within ${length(targetDistance)} of its centre.`,
        fix: 'Give the boom a least length and lift the camera instead, or fade the target out.',
      },
    },
  },
  'out-of-world': {
    headline: 'The camera leaves the level',
    message: (seen, telling) =>
      'mesh' in seen
        ? `The camera was inside ${quoted(seen.mesh)} ${lasting(telling)}.`
        : `The camera was up to ${telling.length(seen.distance)} outside the level's bounds ${lasting(telling)}.`,
    fix: 'Clamp the camera to the bounds, and cut to a safe place when it escapes.',
    evidence: ['distance'],
    causes: {
      'probe-off': PROBE_OFF,
      'inside-solid': {
        headline: 'The camera stays inside a solid',
        text: ({ movedIn }) => (movedIn ? 'It moved in, and nothing pushed it out.' : 'The shot began there.'),
        fix: 'Sweep from the target to the camera after each move and cut: a ray that starts inside a solid hits nothing.',
      },
      target: {
        headline: 'The camera follows its target out of the level',
        text: ({ target }) => `It followed ${quoted(target)} out.`,
        fix: 'Clamp the camera to the bounds, and cut to a safe place when it escapes.',
      },
    },
  },
  occluded: {
    headline: 'The target stays hidden',
    message: ({ target }, telling) => `${quoted(target)} was hidden ${lasting(telling)}.`,
    fix: 'Pull the camera in or steer it round when the line of sight is blocked, or fade the blocker.',
    evidence: ['distance'],
    causes: {
      ...OF_THE_LEVEL,
      geometry: {
        headline: 'The level hides the target',
        text: ({ blocker }) => `${quoted(blocker)} was in the way.`,
        fix: 'Pull the camera in or steer it round when the line of sight is blocked, or fade the blocker.',
      },
      'rays-miss': {
        headline: "The target is hidden by something that the game's rays miss",
        text: ({ blocker }) => `${quoted(blocker)} was in the way, but the game's own rays said that it was clear.`,
        fix: "Check the rays' collision layers, and that the collision mesh matches what is drawn.",
      },
    },
  },
  'off-screen': {
    headline: 'The target leaves the screen',
    message: ({ target, angle }, telling) =>
      `${quoted(target)} was off screen ${lasting(telling)}, up to ${degrees(angle)} from the centre.`,
    fix: 'Turn or follow faster as the target nears the edge of the frame.',
    evidence: ['distance', 'turnRate'],
    causes: {
      'turn-lag': {
        headline: 'The view turns too slowly to keep its target on screen',
        text: ({ lagAngle }) => `The view was ${degrees(lagAngle)} from its own look-at point.`,
        fix: 'Turn faster as the target nears the edge of the frame.',
      },
      'look-at': {
        headline: 'The camera looks at a point far from its target',
        text: ({ lookAtOffset }, { length }) => `The look-at point was ${length(lookAtOffset)} from the target.`,
        fix: 'Keep the look-at point near enough to the target for both to fit in the frame.',
      },
    },
  },
  'too-far': {
    headline: 'The target is tiny on screen',
    message: (seen, telling) =>
      'target' in seen
        ? `${quoted(seen.target)} was tiny ${lasting(telling)}: ${percent(seen.shareOfView)} of the view's height, at ${telling.length(seen.distance)}.`
        : `Lagged up to ${telling.length(seen.distance)} behind its desired position ${lasting(telling)}.`,
    fix: 'Limit the distance to the target, or narrow the lens as it grows.',
    evidence: (seen) => ('target' in seen ? ['distance', 'fov'] : ['lag', 'speed']),
    causes: {
      'slow-follow': {
        headline: 'The camera lags far behind its goal',
        text: ({ speed, lagTime }, { length }) => `At ${length(speed)}/s it was ${figure(lagTime)} s of travel behind.`,
        fix: 'Stiffen the follow or raise its speed limit, and cap the lag.',
      },
      stuck: {
        headline: 'The camera gets stuck',
        text: 'The camera stood still while its goal was elsewhere.',
        fix: 'Slide along obstacles, and cut to a safe place when the camera is left behind.',
      },
    },
  },
};
