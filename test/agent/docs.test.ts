import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/command';
import { consoleWarnings, point, testFeed, testGame, testHub, testViewer } from '../support/hub';

const examples = (page: string) =>
  [...readFileSync(`${ROOT}docs/${page}`, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

test("the agent's manual runs with no warning", async () => {
  const warnings = consoleWarnings();
  const hub = await testHub();
  const [opening, loop, lasting, perFrame, ...rest] = examples('agent.md');
  const systems = ['navigation-aids.md', 'transitions.md'].flatMap(examples);
  const code = [
    opening.replace(/^import.*/, ''),
    loop,
    lasting,
    `scope.frame(1, () => {${perFrame}});`,
    ...systems,
    ...rest,
  ].join('');
  const game = {
    connect: (options) => testGame(hub, options),
    deltaSeconds: 0.1,
    moveCamera() {},
    camera: { position: point(), quaternion: { ...point(), w: 1 } },
    hero: { position: point(), speed: 1 },
    ...Object.fromEntries(
      'goal focus offset center size forward from to normal push'.split(' ').map((name) => [name, point(1)]),
    ),
  };
  await new Function(...Object.keys(game), `return (async () => {${code}})()`)(...Object.values(game));
  expect([warnings, (await hub.recorded()).frames.length]).toEqual([[], 7]);
});

test("the protocol's example client can be paused, edited and stepped", async () => {
  const hub = await testHub();
  const args = ['--input-type=module', '-e', examples('protocol.md')[0], 'client.mjs', hub.agentUrl];
  const child = spawn(process.execPath, args, { cwd: ROOT });
  onTestFinished(() => void child.kill());
  const viewer = await testViewer(hub);
  const run = await viewer.run();
  const feed = testFeed(hub, run);
  await viewer.ask('control', { run, paused: true });
  expect(await viewer.edit(run, 'follow/distance', 99)).toEqual({ value: 20 });
  const before = hub.runs()[0].frameCount;
  await viewer.ask('step', { run, count: 2 });
  await expect
    .poll(() =>
      feed
        .frames()
        .slice(before)
        .map(({ cameras }) => cameras[0].position[2]),
    )
    .toEqual([20, 20]);
  await expect.poll(() => viewer.state.runs[0]).toMatchObject({ name: 'json-game', status: { paused: true } });
});
