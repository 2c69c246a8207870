import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { numberOf } from '../../protocol/json';
import { Camscope, ROOT } from '../support/command';
import { EVERY_CALL, everyCall, withoutTimings } from '../support/every-call';
import { expect, test } from './fixtures';

for (const place of ['page', 'worker']) {
  test(`every call of the built agent arrives from a ${place}`, async ({ page, folder }) => {
    const out = join(folder, 'run.jsonl');
    const recorder = new Camscope(['record', '--port', '0', '--once', '--out', out]);
    const lib = sirv(`${ROOT}dist/lib`);
    const server = createServer((request, response) =>
      lib(request, response, () => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<title>game</title>')),
    );
    try {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const game = `
        import { connect } from '${origin}/agent-browser.js';
        const scope = connect({ url: '${await recorder.printed('Listening')}' });
        (${everyCall})(scope);
        scope.close(100000);`;
      await page.goto(origin);
      if (place === 'page') await page.addScriptTag({ type: 'module', content: game });
      else {
        await page.evaluate((source) => {
          const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
          Object.assign(window, { worker: new Worker(url, { type: 'module' }) });
        }, game);
      }
      expect(await recorder.exited).toBe(0);
    } finally {
      await recorder.stop();
      server.close();
    }
    const lines = readFileSync(out, 'utf8').trim().split('\n');
    const messages = lines.map((line) => JSON.parse(line, (_, value) => numberOf(value) ?? value));
    expect(withoutTimings({ messages, frames: messages.filter(({ type }) => type === 'frame') })).toEqual(EVERY_CALL);
  });
}
