import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMessage } from '../../protocol/parse';

const parse = (message) => parseMessage(JSON.stringify(message));
const cameraOf = (more) =>
  parse({ type: 'frame', time: 0, cameras: [{ name: 'a', position: [1, 2, 3], ...more }] }).cameras[0];
const SPELLED = [
  [Number.NaN, 'nan -nan NaN NAN -nan(ind) nan(snan) nan(0x8000000000000) -1.#IND -1.#IND00 1.#QNAN0'],
  [Number.POSITIVE_INFINITY, 'inf +inf INF Infinity 1.#INF 1.#INF00 ∞ 1e99999'],
  [Number.NEGATIVE_INFINITY, '-inf -Infinity -1.#INF00 -∞'],
].flatMap(([number, words]) => words.split(' ').map((word) => [word, number]));

test.each(SPELLED)('a bare %s is %d, and stays text inside a string', (word, number) => {
  const text = `{"type":"frame","time":0,"dt": ${word} ,"values":{"v":[${word},1,${word}],":${word},":"\\\\","t":"\\",${word}]"}}`;
  expect(parseMessage(text)).toMatchObject({
    dt: number,
    values: { v: [number, 1, number], [`:${word},`]: '\\', t: `",${word}]` },
  });
});

test('no text is changed by a bare NaN beside it', () => {
  const words = fc.array(fc.constantFrom('nan', '-inf', '"', '\\', ',', ':', '[', ']', ' ', '(ind)', '\n'));
  fc.assert(
    fc.property(words, (parts) => {
      const text = parts.join('');
      const frame = parseMessage(`{"type":"frame","time":0,"events":[{"name":${JSON.stringify(text)}}],"dt":nan}`);
      expect([frame.events[0].name, frame.dt]).toEqual([text, Number.NaN]);
    }),
  );
});

test.each(['info', 'nano', '2nan', 'nan.5'])('a bare %s is no number', (word) => {
  expect(() => parseMessage(`{"type":"frame","time":0,"dt":${word}}`)).toThrow(/not valid JSON/);
});

test('vectors, quaternions, rectangles and colours are read by the names of their parts', () => {
  expect(
    cameraOf({
      position: { x: 1, y: 2, z: 'NaN', normalized: { x: 0, y: 0, z: 1 }, magnitude: 4 },
      rotation: { W: 0.8, X: 0, Y: 0.6, Z: 0, IsIdentity: false },
      lookAt: '(1.5, -nan, 2e+20)',
      viewport: { x: 0, y: 0.5, width: 1, height: 0.5 },
    }),
  ).toEqual({
    name: 'a',
    position: [1, 2, NaN],
    rotation: [0, 0.6, 0, 0.8],
    lookAt: [1.5, NaN, 2e20],
    viewport: [0, 0.5, 1, 0.5],
  });
  const values = { stick: { x: 1, y: 0 }, tint: { r: 1, g: 0.5, b: 0, a: 1 }, label: '(1, 2)' };
  expect(parse({ type: 'frame', time: 0, values }).values).toEqual({
    stick: [1, 0],
    tint: [1, 0.5, 0, 1],
    label: '(1, 2)',
  });

  const [p, list] = [{ x: 1, y: 2, z: 3 }, [1, 2, 3]];
  expect(parse({ type: 'bounds', min: p, max: '(1, 2, 3)' })).toMatchObject({ min: list, max: list });
  expect(parse({ type: 'path', name: 'a', points: [p] }).points).toEqual([list]);
  expect(parse({ type: 'mesh', positions: [p, list, '(1, 2, 3)'] }).positions).toEqual([...list, ...list, ...list]);
  expect(parse({ type: 'tunable', path: 'a', value: p, initial: p })).toMatchObject({ value: list, initial: list });
  const key = { position: p, rotation: { x: 0, y: 0, z: 0, w: 1 }, fov: 60, tangent: null, own: null };
  expect(
    parse({ type: 'tuned', path: 'a', value: { version: 1, keys: [key], duration: 1, target: null } }).value,
  ).toEqual({
    version: 1,
    keys: [{ position: list, rotation: [0, 0, 0, 1], fov: 60, own: null }],
    duration: 1,
  });
});

test.each([{ x: 10, y: 20, z: 0 }, '(0, 0, , 1)', { pitch: 1, yaw: 2, roll: 3 }])('%j is no quaternion', (rotation) => {
  expect(() => cameraOf({ rotation })).toThrow('cameras[0].rotation must be a list of 4 numbers');
});

test.each([
  [{ type: 'hello' }, { run: null, name: null, capabilities: null, space: { up: null, cameraUp: null } }],
  [
    { type: 'tuned', id: 1, path: 'a', value: 2 },
    { refused: null, time: null },
  ],
  [{ type: 'tuned', id: 1, path: 'a', refused: 'no such' }, { value: null }],
  [
    { type: 'ran', id: 1 },
    { error: null, more: null },
  ],
  [
    { type: 'status', target: { by: 'game', choices: [] } },
    { scale: null, target: { name: null, by: 'game', choices: [] } },
  ],
  [
    { type: 'tunable', path: 'a', value: 1 },
    { min: null, step: null, initial: null, choices: null, gizmo: null },
  ],
  [
    { type: 'frame', time: 1 },
    { dt: null, frame: null, dropped: null, rays: null },
  ],
])('null in an optional field of %j is as if it were left out', (message, nulls) => {
  expect(parse({ ...message, ...nulls })).toEqual(parse(message));
});

test("null is still JSON.stringify's NaN where that is a fault to show", () => {
  expect(cameraOf({ position: [null, 2, 3], fov: null, near: null })).toEqual({
    name: 'a',
    position: [NaN, 2, 3],
    fov: NaN,
  });
  expect(parse({ type: 'frame', time: 1, dt: null }).dt).toBeNaN();
  expect(parse({ type: 'tunable', path: 'a', value: null }).value).toBeNaN();
  expect(cameraOf({ fov: 60, orthoHeight: null })).not.toHaveProperty('orthoHeight');
  expect(cameraOf({ fov: null, target: null })).not.toHaveProperty('fov');
});
