import { RULES } from '../catalogue';
import type { Finding } from '../finding';
import { counted } from './units';

/** "The boom snaps when its ray hits: 31 times" */
export function headlineOf({ rule, cause }: Finding, count: number): string {
  const headline = cause?.kind === 'collision' ? 'The boom snaps when its ray hits' : RULES[rule].title;
  return `${headline}: ${count === 1 ? 'once' : counted(count, 'time')}`;
}
