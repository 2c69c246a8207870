import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { InputError } from '../../protocol/errors';
import type { Vec3 } from '../../protocol/frame';
import { parseJson, validate } from '../../protocol/parse';
import { type Limits, RULE_NAMES, RULES, type RuleName, type Severity } from './catalogue';

export const CONFIG_VERSION = 1;

export interface RuleConfig {
  severity?: Severity | 'off';
  /** How many warnings and errors of this rule `check` lets pass. */
  budget?: number;
  thresholds?: Record<string, number>;
}

/** Findings that are meant, or not worth mending. It matches those that fit all the keys that it has. */
export interface Acceptance {
  rule: RuleName;
  /** A kind of cause, or `none`. */
  cause?: string;
  mesh?: string;
  camera?: string;
  /** A place in the game's own space, and how many metres from it the camera may be. */
  near?: Vec3;
  within?: number;
  why?: string;
}

/** The config file, which `check` and the app share. */
export interface AnalysisConfig {
  version?: typeof CONFIG_VERSION;
  rules?: Partial<Record<RuleName, RuleConfig>>;
  /** Milliseconds a frame, by zone name. These replace the budgets that the game declares. */
  zoneBudgets?: Record<string, number>;
  accept?: Acceptance[];
}

function unknownWord(what: string, word: string, known: string[]): string {
  const nearest = known.length > 0 ? closest(word, known) : undefined;
  if (nearest === undefined) return `unknown ${what} "${word}"; none is allowed here`;
  const isNear = distance(word, nearest) <= Math.max(3, word.length / 2);
  return `unknown ${what} "${word}"; ${isNear ? `did you mean "${nearest}"?` : `expected one of ${known.join(', ')}`}`;
}

/** An object whose keys are all optional, and that answers a mistyped key with the nearest right one. */
function section(shape: Record<string, z.ZodType>, thresholds: string[] = []): z.ZodType {
  const optional = Object.fromEntries(Object.entries(shape).map(([key, schema]) => [key, schema.optional()]));
  return z.strictObject(optional, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [key] = issue.keys;
      if (thresholds.includes(key)) return `unknown key "${key}"; did you mean "thresholds.${key}"?`;
      return unknownWord('key', key, Object.keys(shape));
    },
  });
}

const SEVERITIES = ['off', 'info', 'warning', 'error'];

function ruleSchema(name: RuleName): z.ZodType {
  const thresholds = Object.keys(RULES[name].thresholds);
  const full = section(
    {
      severity: z.enum(SEVERITIES, { error: (issue) => unknownWord('severity', String(issue.input), SEVERITIES) }),
      budget: z.int().nonnegative(),
      thresholds: section(Object.fromEntries(thresholds.map((key) => [key, z.number().nonnegative()]))),
    },
    thresholds,
  );
  return z.preprocess((value) => (typeof value === 'string' ? { severity: value } : value), full);
}

const ACCEPTANCE = section({
  rule: z.enum(RULE_NAMES, { error: (issue) => unknownWord('rule', String(issue.input), RULE_NAMES) }),
  cause: z.string(),
  mesh: z.string(),
  camera: z.string(),
  near: z.tuple([z.number(), z.number(), z.number()], { error: 'expected a place, as [x, y, z]' }),
  within: z.number().positive(),
  why: z.string(),
}).refine((entry) => (entry as Partial<Acceptance>).rule !== undefined, 'it needs a "rule"');

const CONFIG_SCHEMA = section({
  version: z.literal(CONFIG_VERSION, { error: `this Camscope reads version ${CONFIG_VERSION}: upgrade Camscope` }),
  rules: section(Object.fromEntries(RULE_NAMES.map((name) => [name, ruleSchema(name)]))),
  zoneBudgets: z.record(z.string(), z.number().positive()),
  accept: z.array(ACCEPTANCE),
}) as z.ZodType<AnalysisConfig>;

/** Reads a config file's text. `source` names the file in an error. */
export function parseConfig(text: string, source = 'config'): AnalysisConfig {
  try {
    return validate(CONFIG_SCHEMA, parseJson(text), 'config');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${source}: ${error.message.replace(/^config(\.|: )/, '')}`);
  }
}

export function limitsOf<R extends RuleName>(config: AnalysisConfig, rule: R): Limits<R> {
  const defaults = Object.entries(RULES[rule].thresholds).map(([key, threshold]) => [key, threshold.default]);
  return { ...Object.fromEntries(defaults), ...config.rules?.[rule]?.thresholds };
}
