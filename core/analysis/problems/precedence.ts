import type { RuleName } from '../catalogue';
import type { Fault } from './fault';

const MOTION: RuleName[] = ['pop', 'jitter', 'fast-turn'];
const FRAMING: RuleName[] = ['occluded', 'off-screen', 'too-far'];
const SYMPTOMS: RuleName[] = [...MOTION, ...FRAMING];
const ANY_UPSET: RuleName[] = [
  ...SYMPTOMS,
  'twist',
  'long-way',
  'oscillation',
  'clipping',
  'out-of-world',
  'fov-snap',
  'bad-cut',
  'control-flip',
  'fail-safe',
  'slide-in',
  'drift',
  'unresponsive',
];

/** What each rule's fault can bring about. No rule can be reached from itself. */
const EXPLAINS: Partial<Record<RuleName, RuleName[]>> = {
  'invalid-transform': [...ANY_UPSET, 'time-step'],
  'time-step': ANY_UPSET,
  'hint-thrash': [...SYMPTOMS, 'oscillation', 'fov-snap', 'bad-cut', 'control-flip'],
  'slide-in': [...SYMPTOMS, 'twist', 'long-way', 'clipping', 'out-of-world', 'control-flip'],
  twist: [...MOTION, 'long-way', 'oscillation', 'roll', 'control-flip', 'off-screen'],
  'long-way': [...SYMPTOMS, 'clipping', 'control-flip'],
  'frame-rate-dependent': ['drift', 'jitter', 'pop', 'oscillation', 'too-far', 'off-screen'],
  oscillation: [...SYMPTOMS, 'fov-snap', 'drift'],
  drift: ['jitter', 'pop', 'off-screen'],
  'out-of-world': ['clipping', ...FRAMING],
  clipping: ['pop', ...FRAMING],
  'fail-safe': ['pop', 'bad-cut', 'fov-snap', 'control-flip'],
  jitter: ['pop', 'fast-turn', 'fov-snap'],
  pop: ['fov-snap', 'control-flip', 'off-screen'],
  'fast-turn': ['off-screen', 'control-flip'],
  'too-far': ['occluded', 'off-screen'],
};

/** These belong to the run, so they explain what happens to any camera. */
const OF_THE_RUN: RuleName[] = ['time-step', 'hint-thrash'];
/** These go on by themselves, so a cause must cover most of one and not just its start. */
const SELF_SUSTAINED: RuleName[] = ['jitter', 'roll'];
/** Seconds by which a symptom may seem to lead or trail its cause: a few frames. */
const SLACK = 0.2;
/** Jitter is only known once it is dense, and its first and last rough frames may stand alone. */
const SLACK_OF_JITTER = 1;

const isTeleport = ({ cause }: Fault): boolean => cause?.kind === 'teleport';

/** Whether `effect` is the same fault as `cause`, seen by another rule. */
export function explains(cause: Fault, effect: Fault): boolean {
  const slack = cause.rule === 'jitter' ? SLACK_OF_JITTER : SLACK;
  const overlap = Math.min(cause.end + slack, effect.end) - Math.max(cause.start - slack, effect.start);
  if (overlap < 0) return false;
  // A respawn turns the view as well as moving it.
  if (cause.rule === 'pop' && effect.rule === 'pop')
    return (
      cause.camera === effect.camera &&
      isTeleport(cause) &&
      !effect.isNote &&
      Math.abs(effect.end - cause.end) < SLACK / 2
    );
  if (!EXPLAINS[cause.rule]?.includes(effect.rule)) return false;
  if (cause.camera !== effect.camera && !OF_THE_RUN.includes(cause.rule)) return false;
  // A note hides no warning, but for the upset that a teleport makes, and the hitch that a stall is.
  const isHitch = cause.cause?.kind === 'stall' && MOTION.includes(effect.rule);
  if (cause.isNote && !effect.isNote && !isTeleport(cause) && !isHitch) return false;
  // A boom that snaps needs its own fix, and a respawn none, whatever either cuts on its way.
  if (cause.rule === 'clipping' && effect.rule === 'pop' && (effect.cause?.kind === 'collision' || isTeleport(effect)))
    return false;
  if ((effect.rule === 'pop' ? (effect.reach ?? 0) : 0) > (cause.reach ?? Infinity)) return false;
  // Smoothing by the frame is proved only now and then, and shakes the camera throughout.
  if (cause.rule === 'frame-rate-dependent' && effect.rule === 'jitter') return true;
  if (overlap >= (effect.end - effect.start) / 2) return true;
  return effect.start >= cause.start - SLACK && !SELF_SUSTAINED.includes(effect.rule);
}
