import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { ROOT } from '../../support/command';

const BODY = `<body style="margin: 0; height: 100vh"><input id="name"><input id="zoom" type="range"><button id="post">Post</button>`;

/** Serves `doors.js`. Its loads take a different time on every visit. */
export async function startDoorSite() {
  let seed = 1;
  let menus = 0;
  const site = { url: '', tag: 'data-storage="level"', extra: '', posts: 0, sockets: 0, hangs: false, stop: () => {} };
  const server = createServer(async ({ url, method }, response) => {
    const send = (type: string, text: string | Buffer) => response.setHeader('Content-Type', type).end(text);
    if (method === 'POST') send('text/plain', String(++site.posts));
    else if (url.startsWith('/slow/')) {
      site.hangs ||= url === '/slow/hanging';
      seed = (seed * 16_807) % 2_147_483_647;
      await setTimeout(seed % 60);
      if (url.endsWith('.svg')) send('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>');
      else send('text/plain', url);
    } else if (url.startsWith('/lib/')) send('text/javascript', readFileSync(`${ROOT}dist${url}`));
    else if (url === '/doors.js') {
      // The page ticks for a while before its game starts.
      await setTimeout(300);
      const code = readFileSync(`${ROOT}test/e2e/replay/doors.js`, 'utf8').replace('  EXTRA;', site.extra);
      send(
        'text/javascript',
        `import { connect } from '/lib/agent-browser.js';${code.replace('127.0.0.1:1', new URL(site.url).host)}`,
      );
    } else if (url === '/menu.js') {
      // It is slower than in the play that was recorded.
      await setTimeout(menus++ * 1500);
      send('text/javascript', `addEventListener('dblclick', () => import('/doors.js'));`);
    } else if (url === '/' || url === '/?menu') {
      const tag = `<script src="/lib/auto.js" ${site.tag}></script>`;
      const game = url === '/' ? 'type="module" src="/doors.js"' : 'src="/menu.js"';
      send('text/html', `<!doctype html><link rel="icon" href="data:,">${tag}${BODY}<script ${game}></script>`);
    } else response.writeHead(404).end();
  });
  server.on('upgrade', ({ url }, socket) => {
    site.sockets += Number(url === '/chat');
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.url = `http://127.0.0.1:${server.address().port}/`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}
