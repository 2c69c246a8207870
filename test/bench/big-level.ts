import { join } from 'node:path';
import { expect } from '@playwright/test';
import { connect } from '../../agent/node';
import { terrain } from '../support/terrain';
import { launchChromium, median, report, round, startApp, watchTasks } from './tools';

const TRIANGLES = 2_000_000;
const TRIES = 3;
const LONG = { timeout: 90_000 };

/** A level arrives in a viewer that is showing its game, until it is drawn with its outlines and can be probed. */
export default async function (folder: string) {
  const browser = await launchChromium();
  for (const triangles of [20_000, TRIANGLES]) {
    const level = terrain(triangles);
    const tries = [];
    for (let turn = 0; turn < TRIES; turn++) {
      const app = await startApp(join(folder, `level ${triangles} ${turn}`));
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(app.viewerUrl);
      const scope = connect({ url: app.agentUrl, simulated: true });
      const tick = () =>
        scope.frame(1 / 60, () => scope.camera('main').pose({ x: 0, y: 2, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }));
      // Two, so that the plots have their axes before the level comes.
      tick();
      tick();
      const canvas = page.getByTestId('debug-canvas');
      await expect(canvas).toHaveAttribute('aria-busy', 'false', LONG);
      await page.locator('.recharts-surface').last().waitFor();
      const longestTaskMs = await watchTasks(page);
      const start = performance.now();
      scope.mesh('ground', level);
      tick();
      await expect(page.getByTestId('cursor-frame')).toHaveText('2', LONG);
      await expect(canvas).toHaveAttribute('aria-busy', 'false', LONG);
      // Playwright's own script for a click would be the longest task.
      const longest = await longestTaskMs();
      await canvas.press('u');
      await canvas.click();
      await expect(page.getByTestId('tool-reading')).toContainText('ground', LONG);
      tries.push({ seconds: (performance.now() - start) / 1000, longest });
      await page.close();
      await scope.close(0);
      await app.command.stop();
    }
    const [seconds, longest] = ['seconds', 'longest'].map((key) => median(tries.map((each) => each[key])));
    report(
      `${triangles.toLocaleString('en-US')} triangles, drawn and probed`,
      `${round(seconds)} s, with no task over ${round(Math.max(50, longest))} ms`,
    );
  }
  await browser.close();
}
