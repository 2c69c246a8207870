import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';

/** The hub that served the script is the one to dial, unless the tag says otherwise. A token in its address goes along. */
const OWN_ADDRESS = `((tag) => tag && (tag.dataset.url ||= tag.src.replace(/^http/, 'ws').replace('/auto.js', '/agent')))(document.currentScript);\n`;

/** The script that attaches a web game. It is no secret, and any page may load it. */
export async function sendAutoScript(response: ServerResponse, dist: string): Promise<void> {
  const script = await readFile(join(dist, 'lib/auto.js'), 'utf8');
  response.writeHead(200, {
    'Content-Type': 'text/javascript; charset=utf-8',
    'Cache-Control': 'no-cache',
    'Access-Control-Allow-Origin': '*',
    'Cross-Origin-Resource-Policy': 'cross-origin',
  });
  response.end(OWN_ADDRESS + script);
}
