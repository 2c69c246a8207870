import { spawn, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { RunModel, withoutShape } from '../../../core/model/model';
import { analyse } from '../../core/analysis/cases/models';
import { testFolder, testHub, testViewer } from '../../support/hub';

const GODOT = process.env.GODOT_PATH ?? 'godot3-server';
const isMissing = spawnSync(GODOT, ['--version']).error !== undefined;

test.skipIf(isMissing && !process.env.REQUIRE_GODOT)(
  'the example client holds to the protocol in a real Godot',
  async () => {
    const hub = await testHub();
    const viewer = await testViewer(hub);
    const project = testFolder();
    cpSync(new URL('../../../examples/godot', import.meta.url), project, { recursive: true });
    const env = { ...process.env, HOME: project, CAMSCOPE_URL: hub.agentUrl };
    const godot = spawn(GODOT, ['--path', project], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    onTestFinished(() => void godot.kill('SIGKILL'));
    let complaints = '';
    godot.stderr.on('data', (text) => (complaints += text));

    const run = await viewer.run();
    const [game] = hub.runs();
    const ask = (type: string, fields) => viewer.ask(type, { run, ...fields });
    const lastCamera = async () => (await hub.recorded()).frames.at(-1).cameras[0];
    const triangles = async () => {
      const model = new RunModel(withoutShape);
      for (const message of (await hub.recorded()).messages) model.add(message);
      return model.meshes.triangles;
    };
    const step = async (count: number) => {
      const expected = game.frameCount + count;
      await ask('step', { count });
      await expect.poll(() => game.frameCount).toBe(expected);
      // The answer comes after any frame too many.
      await viewer.edit(run, 'Follow/height', 3);
      expect(game.frameCount).toBe(expected);
    };

    // The ground is several times what Godot's buffer holds. The hero's own mesh is no part of the level.
    await expect.poll(triangles, { interval: 100 }).toBe(50 * 50 * 2 + 12);
    await ask('control', { paused: true, scale: 0.5 });
    await expect.poll(() => game.info().status).toMatchObject({ paused: true, scale: 0.5 });
    await step(3);
    const { hello, frames } = await hub.recorded();
    const { cameras, targets, ...frame } = frames.at(-1);
    expect([hello.name, frame.held, frame.timeScale]).toEqual(['godot-example', true, 0.5]);
    const offset = cameras[0].position.map((part, i) => part - targets[0].position[i]);
    const halfPitch = -Math.atan2(3, 6) / 2;
    expect([...offset, ...cameras[0].rotation, cameras[0].fov]).toEqual(
      [0, 3, 6, Math.sin(halfPitch), 0, 0, Math.cos(halfPitch), 70].map((part) => expect.closeTo(part, 4)),
    );

    expect(await viewer.edit(run, 'Follow/distance', 'far')).toEqual({ refused: 'it cannot hold that value' });
    expect(await viewer.edit(run, 'Follow/distance', -5)).toEqual({ value: 0 });
    await step(1);
    expect((await lastCamera()).position).toEqual([NaN, NaN, NaN]);
    await viewer.edit(run, 'Follow/distance', 8);
    await step(1);

    await viewer.edit(run, 'Hero/lap_seconds', 0.5);
    await ask('control', { paused: false, scale: 1 });
    await expect.poll(() => game.stretch.offset).toBeGreaterThan(0);
    await viewer.edit(run, 'Hero/lap_seconds', 60);
    await expect.poll(triangles, { interval: 100 }).toBe(50 * 50 * 2 + 12);

    const { messages, incomplete } = await hub.recorded();
    const join = messages.find(({ clockRestart }) => clockRestart !== undefined);
    expect(join.cameras[0].position[2] - join.targets[0].position[2]).toBeCloseTo(8);
    expect(analyse(messages).findings.map(({ rule }) => rule)).toContain('invalid-transform');
    expect([incomplete, messages.filter(({ type }) => type === 'warning')]).toEqual([[], []]);
    expect(complaints).not.toMatch(/SCRIPT ERROR|Camscope/);
  },
);
