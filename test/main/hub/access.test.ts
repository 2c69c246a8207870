import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { Access } from '../../../main/hub/access';
import { testHub, testSocket, testViewer } from '../../support/hub';

const asking = (headers = {}, url = '/agent') => ({ url, headers: { host: '127.0.0.1:1', ...headers } }) as never;

test('on loopback, the Host must be a loopback name', () => {
  const access = new Access({ host: '127.0.0.1' });
  for (const host of ['localhost:1', 'LOCALHOST', '127.0.0.1:1', '[::1]:1', 'game.localhost']) {
    expect(access.refuseHost(asking({ host }))).toBeUndefined();
  }
  for (const host of [
    undefined,
    '',
    'example.com',
    '127.0.0.1.example.com',
    'localhost.example.com',
    '192.0.2.1',
    'localhost@example.com',
  ]) {
    expect(access.refuseHost(asking({ host }))).toMatch(/Host/);
  }
});

test('a game needs no Origin, a loopback one, or one that was allowed', () => {
  const access = new Access({ host: '127.0.0.1', allowOrigins: ['https://game.example'] });
  for (const origin of [
    undefined,
    'http://localhost:5173',
    'https://127.0.0.1',
    'http://[::1]:3',
    'https://game.example',
  ]) {
    expect(access.refuseOrigin(asking({ origin }))).toBeUndefined();
  }
  for (const origin of [
    'null',
    '',
    'file://',
    'http://game.example',
    'https://game.example:8',
    'http://localhost.example.com',
  ]) {
    expect(access.refuseOrigin(asking({ origin })).flagAdvice).toContain(`--allow-origin ${origin}`);
  }
  expect(new Access({ host: '::1', allowOrigins: ['null'] }).refuseOrigin(asking({ origin: 'null' }))).toBeUndefined();
});

test("beyond loopback a game needs a token, which is not the viewer's", () => {
  const access = new Access({ host: '0.0.0.0' });
  const presenting = (token: string, headers = {}) => asking({ host: '192.0.2.1:1', ...headers }, `/?token=${token}`);
  expect(access.refuseHost(presenting(''))).toBeUndefined();
  expect(access.refuseHost(presenting('', { host: 'example.com' }))).toMatch(/Host/);
  expect(access.refuseAgent(presenting(access.agentToken))).toBeUndefined();
  for (const token of ['', 'guess', access.viewerToken]) expect(access.refuseAgent(presenting(token))).toMatch(/token/);
  expect(access.refuseOrigin(presenting(access.agentToken, { origin: 'https://example.com' })).flagAdvice).toMatch(
    /--allow-origin/,
  );
  expect(access.refuseViewer(presenting(access.agentToken))).toMatch(/token/);
  expect(access.refuseViewer(presenting(access.viewerToken))).toBeUndefined();
});

test('the hub applies the rules to sockets and to pages', async () => {
  const printed = [];
  const hub = await testHub({ onAlert: (text) => printed.push(text) });
  const upgrade = (path: string, headers = {}) =>
    once(testSocket(`ws://${hub.address}${path}`, { headers }), 'open').then(
      () => 'open',
      (error) => error.message.slice(-3),
    );
  const status = async (path: string, options = {}) => {
    const [response] = await once(request(`http://${hub.address}${path}`, options).end(), 'response');
    return response.resume().statusCode;
  };
  const token = `token=${hub.viewerToken}`;
  expect(hub.address).toMatch(/^127\.0\.0\.1:/);
  expect(await upgrade('/agent')).toBe('open');
  expect(await upgrade('/agent', { Origin: 'https://example.com' })).toBe('403');
  expect(printed).toEqual([expect.stringContaining('--allow-origin https://example.com')]);
  expect(await upgrade('/agent', { Host: 'example.com' })).toBe('403');
  expect(await upgrade('/')).toBe('404');
  expect(printed).toContainEqual(expect.stringContaining('must have the path /agent'));
  expect(await upgrade('/viewer')).toBe('403');
  expect(await upgrade('/viewer?token=wrong&run=1')).toBe('403');
  expect(await upgrade(`/viewer?${token}`, { Host: 'example.com' })).toBe('403');
  expect(await upgrade(`/viewer?${token}`)).toBe('open');
  expect(await status('/', { headers: { Host: 'example.com' } })).toBe(403);
  expect(await status('/file?id=1')).toBe(403);
  expect(await status('/file?name=a.csv', { method: 'POST' })).toBe(403);
  expect(await status(`/file?${token}&id=${encodeURIComponent(hub.dataDir)}`)).toBe(400);
  const huge = { method: 'POST', headers: { 'Content-Length': 2 ** 31 + 1 } };
  expect(await status(`/file?${token}&name=a.csv`, huge)).toBe(400);
});

test('a viewer can let in a page that was refused, and no other', async () => {
  const hub = await testHub();
  const viewer = await testViewer(hub);
  const connects = (origin: string) => once(testSocket(hub.agentUrl, { origin }), 'open').then(Boolean, () => false);
  await expect(viewer.ask('allowOrigin', { origin: 'https://game.example' })).rejects.toThrow(/no page from there/);
  expect([await connects('https://game.example'), await connects('null')]).toEqual([false, false]);
  await expect.poll(() => viewer.state.alerts.map(({ origin }) => origin)).toEqual(['https://game.example', undefined]);
  expect(JSON.stringify(viewer.state.alerts)).not.toContain('--');
  await expect(viewer.ask('allowOrigin', { origin: 'null' })).rejects.toThrow(/no page from there/);
  await viewer.ask('allowOrigin', { origin: 'https://game.example' });
  expect([await connects('https://game.example'), await connects('https://other.example')]).toEqual([true, false]);
});

test('a port in use says so, and names the flag', async () => {
  const { port } = await testHub();
  await expect(testHub({ port })).rejects.toMatchObject({
    message: expect.stringContaining(`port ${port} is in use`),
    flagAdvice: expect.stringContaining('--port'),
  });
});
