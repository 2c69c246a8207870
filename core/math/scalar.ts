export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export function isPositive(value: number | undefined): value is number {
  return value !== undefined && value > 0 && value < Infinity;
}
