/** The first index below `count` at which `isPast` holds, or `count`. It must hold at all later indices too. */
export function firstWhere(count: number, isPast: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
