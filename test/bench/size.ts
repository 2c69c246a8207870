import { gzipSync } from 'node:zlib';
import { bundle, report, round } from './tools';

export default async function () {
  const bytes = gzipSync(await bundle('agent/browser.ts', 'es'), { level: 9 }).length;
  report('camscope/agent, minified and gzipped', `${bytes} B, ${round(bytes / 1024)} KB`);
  report('camscope/tuning, minified', `${(await bundle('agent/tuning/index.ts', 'es')).length} B`);
}
