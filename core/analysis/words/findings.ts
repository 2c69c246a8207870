import type { Space } from '../../../protocol/space';
import type { RuleName } from '../catalogue';
import type { CauseOf } from '../causes/kinds';
import type { Symptoms } from '../detectors/symptoms';
import type { Finding, Problem } from '../finding';
import { DATA_WORDS } from './data';
import { DIRECTION_WORDS } from './direction';
import { JUMP_WORDS } from './jumps';
import { MOTION_WORDS } from './motion';
import { SIGHT_WORDS } from './sight';
import { TURNING_WORDS } from './turning';
import { figure, howOften, meters } from './units';
import type { CauseWording, Said, Telling, Wordings } from './wording';

export const WORDS: Wordings<RuleName> = {
  ...DATA_WORDS,
  ...DIRECTION_WORDS,
  ...JUMP_WORDS,
  ...MOTION_WORDS,
  ...SIGHT_WORDS,
  ...TURNING_WORDS,
};

function wordingOf(rule: RuleName, kind: unknown): CauseWording<unknown> | undefined {
  return (WORDS[rule].causes as Record<string, CauseWording<unknown>>)[String(kind)];
}

/** A finding's words. A flat game's lengths are told in its own pixels. */
export function wordsFor<R extends RuleName>(
  rule: R,
  symptom: Symptoms[R],
  cause: CauseOf<R> | undefined,
  span: Omit<Telling, 'length'>,
  { flat, unitsPerMeter }: Space,
): Pick<Finding, 'message' | 'cause' | 'fix' | 'evidence'> {
  const length = flat ? (value: number): string => `${figure(value * unitsPerMeter)} px` : meters;
  const say = <Facts, Result>(said: Said<Facts, Result>, facts: Facts): Result =>
    said instanceof Function ? said(facts, { ...span, length }) : said;
  const words = WORDS[rule];
  const ofCause = cause && wordingOf(rule, cause.kind);
  return {
    message: say(words.message, symptom),
    ...(cause && ofCause && { cause: { kind: String(cause.kind), text: say(ofCause.text, cause) } }),
    fix: ofCause ? say(ofCause.fix, cause) : say(words.fix, symptom),
    evidence: say(words.evidence, symptom),
  };
}

/** A problem's message, without how often it happened. */
export const problemTitle = ({ message }: Problem): string => message.slice(0, message.lastIndexOf(': '));

/** "The boom snaps when its ray hits: 31 times" */
export function headlineOf({ rule, cause, measured }: Finding, count: number): string {
  const { headline } = wordingOf(rule, cause?.kind) ?? WORDS[rule];
  return `${typeof headline === 'string' ? headline : headline(measured)}: ${howOften(count)}`;
}
