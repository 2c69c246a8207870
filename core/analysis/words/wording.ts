import type { RuleName } from '../catalogue';
import type { Causes } from '../causes/kinds';
import type { Symptoms } from '../detectors/symptoms';
import type { Evidence, Finding } from '../finding';

/** What words need besides the numbers: the span of the finding, how many observations it has, and the game's unit. */
export interface Telling {
  start: number;
  end: number;
  count: number;
  length(meters: number): string;
}

/** Fixed words, or words from the numbers. */
export type Said<Facts, Result = string> = Result | ((facts: Facts, telling: Telling) => Result);

export interface CauseWording<Facts> {
  /** Of the problem: what goes wrong, in the present tense, with no number. */
  headline: string | ((measured: Finding['measured']) => string);
  text: Said<Facts>;
  fix: Said<Facts>;
}

/** All that is said of one rule. Its own headline and fix stand where no cause is known, so they assume none. */
export interface Wording<R extends RuleName> {
  headline: string;
  message: Said<Symptoms[R]>;
  fix: Said<Symptoms[R]>;
  evidence: Said<Symptoms[R], Evidence[]>;
  causes: { [Kind in keyof Causes[R]]: CauseWording<Causes[R][Kind]> };
}

export type Wordings<Rules extends RuleName> = { [R in Rules]: Wording<R> };
