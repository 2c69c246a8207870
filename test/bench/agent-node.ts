import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/command';
import { contest, KINDS } from './contest';
import { bundle, startSink } from './tools';

/** Each contender has a process of its own, in which all that the event loop does is counted. */
export default async function (folder: string) {
  const sink = await startSink();
  const script = join(folder, 'contender.mjs');
  const from = (path: string) => JSON.stringify(pathToFileURL(join(ROOT, path)));
  writeFileSync(join(folder, 'contenders.mjs'), await bundle('test/bench/contenders.ts', 'es'));
  writeFileSync(
    script,
    `import WebSocket from ${from('node_modules/ws/wrapper.mjs')};
    import { connect } from ${from('dist/lib/agent-node.js')};
    import { contender } from './contenders.mjs';
    process.on('disconnect', () => process.exit());
    const { play } = await contender(process.argv[2], 'ws://${sink.address}', connect, WebSocket);
    process.on('message', async (frames) => {
      const before = performance.eventLoopUtilization();
      await play(frames);
      process.send(performance.eventLoopUtilization(before).active);
    });
    process.send('ready');`,
  );
  const children = Object.fromEntries(KINDS.map((kind) => [kind, fork(script, [kind], { execArgv: [] })]));
  await Promise.all(Object.values(children).map((child) => once(child, 'message')));
  await contest(async (kind, frames) => {
    children[kind].send(frames);
    return (await once(children[kind], 'message'))[0];
  });
  for (const child of Object.values(children)) child.disconnect();
  sink.stop();
}
