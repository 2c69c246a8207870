import { INPUT_VALUE, POINTER_VALUES, WHEEL_VALUE } from '../../protocol/frame';
import type { ChunkFilter } from '../recording/read';
import type { AnalysisConfig } from './config';

const UNREAD_LISTS = new Set(['shapes', 'guides']);
const READ_VALUES = [INPUT_VALUE, WHEEL_VALUE, ...POINTER_VALUES];

/**
 * For one pass over a run: whether any rule reads a table, in the frames that come with some notes. The rest are often
 * most of a frame, and need not be decoded.
 */
export function tablesToJudge({ zoneBudgets = {} }: AnalysisConfig): ChunkFilter {
  let hasBudgets = Object.keys(zoneBudgets).length > 0;
  return (notes) => {
    hasBudgets ||= notes.some(({ type }) => type === 'zone');
    return ({ list }, texts) => {
      if (list === 'values') return READ_VALUES.some((name) => texts.includes(name));
      return list === 'zones' ? hasBudgets : !UNREAD_LISTS.has(list);
    };
  };
}
