import { validateBytes } from 'gltf-validator';
import { expect } from 'vitest';
import { turnBetween } from '../../core/math/quaternion';
import type { Frame } from '../../protocol/frame';
import type { LogMessage } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';

/** The errors of Khronos's validator. */
export async function gltfFaults(bytes: Uint8Array) {
  return (await validateBytes(new Uint8Array(bytes))).issues.messages.filter(({ severity }) => severity === 0);
}

/** Where two values first differ by more than 32 bits explain. */
function difference(got, wanted, path: string): string | undefined {
  const differs = () => `${path}: ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`;
  if (typeof wanted === 'number') return Math.abs(got - wanted) < 2e-5 ? undefined : differs();
  if (typeof wanted !== 'object' || typeof got !== 'object') return got === wanted ? undefined : differs();
  if (path.endsWith('.rotation')) return turnBetween(got, wanted) < 1e-6 ? undefined : differs();
  for (const key of Object.keys({ ...got, ...wanted })) {
    const found = difference(got[key], wanted[key], `${path}.${key}`);
    if (found) return found;
  }
}

/** Every field of every camera and target, in frames of exactly the same times. */
export function expectSameViews(got: Frame[], wanted: Frame[]) {
  const views = (frames: Frame[]) => frames.map(({ cameras, targets, events }) => ({ cameras, targets, events }));
  expect(got.map(({ time, dt }) => [time, dt])).toEqual(wanted.map(({ time, dt }) => [time, dt]));
  expect(difference(views(got), views(wanted), 'frames')).toBeUndefined();
}

const mesh = (name: string, x: number, time?: number) => ({
  type: 'mesh',
  name,
  positions: [x, 0, 0, x + 1, 0, 0, x, 1, 0],
  ...(time !== undefined && { time }),
});
const follow = (time: number) => ({
  name: 'follow',
  position: [time, 2, 0],
  rotation: [0, 0, 0, 1],
  fov: 60,
  target: 'hero',
});
const crane = (time: number) => ({
  name: 'crane',
  position: [20, 5, time],
  rotation: [0, 0.6, 0, 0.8],
  fov: 10 * time,
  active: true,
});
const frame = (time: number, cameras: object[], more = {}) => ({
  type: 'frame',
  time,
  cameras,
  targets: [{ name: 'hero', position: [time, 1, -5], radius: 0.5 }],
  ...more,
});

/** Three shots of two cameras, in a level where a crate comes and goes, a door is replaced and a lift starts to move. */
export const SHOTS = [
  { type: 'hello', protocol: 1, name: 'game', space: DEFAULT_SPACE },
  mesh('floor', 0),
  { ...mesh('floor', 2), part: 1 },
  mesh('door', 30),
  mesh('lift', 50),
  frame(0.5, [follow(0.5)], { values: { speed: 1, state: 'walk', velocity: [1, 0, 0] } }),
  frame(1, [follow(1)], { rays: [{ name: 'boom', from: [0, 1, 0], to: [0, 1, 4], hit: 0.5 }] }),
  mesh('crate', 60, 1),
  frame(1.5, [follow(1.5)], { transforms: [{ name: 'lift', position: [0, 1, 0] }] }),
  { type: 'mark', time: 1.5, text: 'here' },
  frame(
    2,
    [
      { ...follow(2), active: false },
      { ...crane(2), cut: true },
    ],
    { events: [{ name: 'trigger', text: 'gate' }] },
  ),
  mesh('door', 40, 2),
  { type: 'mesh', name: 'crate', positions: [], time: 2 },
  frame(2.5, [crane(2.5)], { targets: undefined }),
  frame(3, [{ ...follow(3), cut: true }], { transforms: [{ name: 'lift', position: [0, 3, 0] }] }),
] as LogMessage[];
