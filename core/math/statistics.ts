export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const median = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];
/** The greatest over the least. */
export const spread = (values: readonly number[]): number => Math.max(...values) / Math.min(...values);
