/** A camera that glides along x at 1 m/s, and jumps 2 m further in each of some frames. */
export function glidingFrames(count: number, pops: number[], camera = 'main') {
  let jumped = 0;
  return Array.from({ length: count }, (_, frame) => {
    if (pops.includes(frame)) jumped += 2;
    return {
      type: 'frame',
      frame,
      time: frame / 60,
      cameras: [{ name: camera, position: [frame / 60 + jumped, 2, 0] }],
    };
  });
}

/** A wall across that camera's way. */
export function wallAt(name: string, x: number) {
  return { type: 'mesh', name, positions: [x, -5, -9, x, -5, 9, x, 12, 0] };
}

export const logText = (messages: object[]) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
