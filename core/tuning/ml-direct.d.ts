declare module 'ml-direct' {
  export default function direct(
    cost: (point: ArrayLike<number>) => number,
    lowest: number[],
    highest: number[],
    options: { iterations: number },
  ): unknown;
}
