import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { testHub, testSocket, testViewer } from '../../support/hub';

/** The head of the hub's answer to a handshake with these headers changed. */
async function answerTo(hub, changed = {}, lineEnd = '\r\n') {
  const headers = {
    Host: hub.address,
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': '13',
    'Sec-WebSocket-Key': Buffer.alloc(16, 7).toString('base64'),
    ...changed,
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
  const socket = connect(hub.port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  socket.write(['GET /agent HTTP/1.1', ...lines, '', ''].join(lineEnd));
  return String((await once(socket, 'data'))[0]);
}

test.each([
  ['', undefined],
  [' , ', undefined],
  ['ws,', 'ws'],
  ['ws, ws', 'ws'],
])('the subprotocols "%s" are taken', async (offered, chosen) => {
  const answer = await answerTo(await testHub(), { 'Sec-WebSocket-Protocol': offered });
  expect(answer).toMatch(/^HTTP\/1.1 101/);
  expect(/Sec-WebSocket-Protocol: (.*)\r/.exec(answer)?.[1]).toBe(chosen);
});

test('an Origin with no scheme is let in only if it is the host that was dialled', async () => {
  const hub = await testHub();
  for (const Origin of ['127.0.0.1', hub.address]) expect(await answerTo(hub, { Origin })).toMatch(/^HTTP\/1.1 101/);
  expect(await answerTo(hub, { Origin: 'game.example' })).toMatch(/^HTTP\/1.1 403/);
});

test.each([
  [{ 'Sec-WebSocket-Key': 'short' }, '\r\n', /Sec-WebSocket-Key/],
  [{ 'Sec-WebSocket-Version': '7' }, '\r\n', /Sec-WebSocket-Version/],
  [{ 'Sec-WebSocket-Protocol': 'my game' }, '\r\n', /Sec-WebSocket-Protocol/],
  [{ Connection: undefined }, '\r\n', /needs both "Connection: Upgrade"/],
  [{}, '\n', /handshake is not valid \(Parse Error/],
])('a handshake that is refused shows in the app, with its fault: %j %j', async (changed, lineEnd, fault) => {
  const hub = await testHub();
  const viewer = await testViewer(hub);
  expect(await answerTo(hub, changed, lineEnd)).toMatch(/^HTTP\/1.1 400/);
  await expect.poll(() => viewer.state.alerts.map(({ text }) => text)).toEqual([expect.stringMatching(fault)]);
});

test('a game that dials wss:// is told which scheme to use', async () => {
  const hub = await testHub();
  testSocket(hub.agentUrl.replace('ws:', 'wss:'));
  await expect.poll(() => [...hub.workspace.alerts.keys()]).toEqual([expect.stringContaining('use ws://')]);
});
