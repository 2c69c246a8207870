import { expect, test } from 'vitest';
import { frameAt, jsonGame, range, testHub } from '../../support/hub';

const hello = (more = {}) => ({ type: 'hello', name: 'json', ...more });
const skipsHeard = (game) => game.heard.filter(({ type }) => type === 'skipped').map(({ reason }) => reason);
const warningsOf = ({ messages }) => messages.filter(({ type }) => type === 'warning').map(({ text }) => text);

async function played(...messages: unknown[]) {
  const hub = await testHub();
  const game = await jsonGame(hub, ...messages);
  await game.sync();
  return { hub, game, run: await hub.recorded() };
}

test.each([
  ['broken JSON', '{"type":', /not valid JSON/, undefined],
  ['a frame that is cut short', '{"type":"frame","time":2,"cam', /a frame was skipped \(not valid JSON/, 1],
  ['no type', { time: 2 }, /expected an object/, undefined],
  ['a frame with no time', { type: 'frame' }, /time is missing/, 1],
  ['a bad position', frameAt(2, { cameras: [{ name: 'a', position: [1] }] }), /cameras\[0\].position/, 1],
  ['a frame out of order', frameAt(0.9), /time goes back from 1 to 0.9/, 1],
  ['a bad mesh', { type: 'mesh', positions: [0, 0, 0], indices: [0, 0, 1] }, /past the last vertex/, undefined],
  ['a cut batch', Uint8Array.of(1, 8, 0, 1), /middle of a record/, undefined],
  ['deep nesting', '{"a":'.repeat(65), /limit of 64 levels/, undefined],
  ['too many rays', frameAt(2, { rays: range(10_001) }), /limit of 10,000 rays/, 1],
  ['too long a vector', frameAt(2, { values: { a: range(40_001) } }), /limit of 10,000 values/, 1],
  ['too long a name', frameAt(2, { events: [{ name: 'x'.repeat(4097) }] }), /limit of 4,096 characters/, 1],
])('%s costs that message, and the run says what it lacks', async (_, bad, reason, dropped) => {
  const { game, run } = await played(hello(), frameAt(1), bad, frameAt(9), frameAt(10));
  expect(run.frames).toEqual([frameAt(1), frameAt(9, { dropped }), frameAt(10)]);
  expect(run.incomplete).toMatchObject([{ why: expect.stringMatching(reason), start: 1 }]);
  expect(skipsHeard(game)).toEqual([expect.stringMatching(reason)]);
});

test.each([
  ['a bad status', { type: 'status', scale: -1 }, /a "status" message was skipped \(status.scale/],
  ['a bad bookmark', { type: 'mark' }, /a "mark" message was skipped/],
  ['a word', 'ping', /a message was skipped \(not valid JSON/],
  ['an unknown type', { type: 'Frame' }, /unknown type "Frame"/],
])('%s is a warning, since no rule would have read it', async (_, bad, reason) => {
  const { run } = await played(hello(), frameAt(1), bad, frameAt(2));
  expect([run.frames, run.incomplete]).toEqual([[frameAt(1), frameAt(2)], []]);
  expect(warningsOf(run)).toEqual([expect.stringMatching(reason)]);
});

test('a mistake in every frame is told once, a flood of kinds is bounded, and all are counted', async () => {
  const lost = range(300).map((i) => frameAt(1, { cameras: range(1 + (i % 3)).map(() => ({ name: 'a' })) }));
  const odd = range(200).map((i) => ({ type: 'x'.repeat(1 + (i % 50)) }));
  const { hub, game, run } = await played(frameAt(0), ...odd, ...lost, frameAt(2));
  expect([run.incomplete.length, warningsOf(run).length, skipsHeard(game).length]).toEqual([1, 10, 11]);
  expect(run.frames).toEqual([frameAt(0), frameAt(2, { dropped: 300 })]);
  game.socket.close();
  await expect.poll(() => hub.workspace.games.connected).toEqual([]);
  expect(warningsOf(await hub.recorded()).at(-1)).toBe('500 messages of the game were skipped in all');
});

test('a bad message ahead of the hello shows at once, and the hello still counts', async () => {
  const { hub, run } = await played(
    'ping',
    hello({ space: { up: 'z', forward: 'y' } }),
    frameAt(1),
    hello({ space: { up: 'z', forward: 'y' } }),
  );
  expect([run.hello.space.up, run.frames.length, warningsOf(run).length]).toEqual(['z', 1, 1]);
  expect([...hub.workspace.alerts.keys()]).toEqual([expect.stringContaining('a message was skipped')]);
});

test.each([
  ['a hello of another space', hello({ space: { handedness: 'left' } }), 4000, /changes the space/],
  ['a hello that cannot be read', '{"type":"hello","space":{', 4000, /not valid JSON/],
  ['too large a message', ' '.repeat(2 ** 24 + 1), 1009, /limit of 16 MiB/],
])('%s closes that connection with a reason, and touches nothing else', async (_, bad, code, reason) => {
  const { hub, game: bystander } = await played(frameAt(1));
  const game = await jsonGame(hub, hello(), frameAt(1), bad, frameAt(9));
  expect(await game.closed).toEqual({ code, reason: expect.stringMatching(reason) });
  expect(await hub.recorded(1)).toMatchObject({
    frames: [frameAt(1)],
    truncated: false,
    incomplete: [{ why: expect.stringMatching(reason), start: 1 }],
  });
  bystander.send(frameAt(2));
  await bystander.sync();
  expect((await hub.recorded(0)).frames).toHaveLength(2);
});

test('JSON may come as binary, as several lines, laid out, or from a C string', async () => {
  const [a, b, c, d, e] = range(5).map((i) => JSON.stringify(frameAt(i)));
  const laidOut = JSON.stringify(frameAt(5), undefined, '\t');
  const { run } = await played(
    Buffer.from(a),
    `${b}\r\n${c}\n`,
    '',
    Buffer.from(`${d}\0`),
    Buffer.from(`\ufeff${e}`),
    laidOut,
  );
  expect([run.frames, run.messages.length]).toEqual([range(6).map((i) => frameAt(i)), 7]);
});

test('a game that sends Date.now() is told so, and one that sends Unix seconds is not', async () => {
  expect(warningsOf((await played(frameAt(1.8e12))).run)).toEqual([expect.stringContaining('send seconds')]);
  expect(warningsOf((await played(frameAt(1.8e9))).run)).toEqual([]);
});

test('text that is not UTF-8 costs its odd letters', async () => {
  const { hub, game } = await played(frameAt(1));
  game.socket.send(Buffer.from('{"type":"mark","time":1,"text":"café"}', 'latin1'), { binary: false });
  await game.sync();
  expect((await hub.recorded()).messages).toContainEqual({ type: 'mark', time: 1, text: 'caf\ufffd' });
});
