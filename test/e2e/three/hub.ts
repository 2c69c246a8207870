import { once } from 'node:events';
import { WebSocket } from 'ws';
import { createPreparer } from '../../../core/timeline/feed';
import { Timeline } from '../../../core/timeline/timeline';
import { expect } from '../fixtures';

/** A viewer with no page: it follows the newest run of a game, and sends it requests. */
export async function view(viewerUrl: string, name: string) {
  const { host, search } = new URL(viewerUrl);
  const control = new WebSocket(`ws://${host}/viewer${search}`);
  let run: { id: string; status?: { paused: boolean } };
  let runCount = 0;
  let lastId = 0;
  const replies = new Map();
  control.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (message.type === 'state') runCount = message.state.runs.length;
    if (message.type === 'state') run = message.state.runs.findLast((each) => each.name === name && each.connected);
    else replies.get(message.id)?.(message);
  });
  await eventually(() => run).toBeDefined();

  const feed = new WebSocket(`ws://${host}/viewer${search}&run=${run.id}`);
  const notes = [];
  const prepare = createPreparer();
  const timeline = new Timeline((chunk) => feed.send(String(chunk)));
  const frames = () => Array.from({ length: timeline.frameCount }, (_, i) => timeline.frame(i) ?? []).flat();
  feed.on('message', (data: Buffer) => {
    const message = prepare(new Uint8Array(data));
    if ('notes' in message) notes.push(...message.notes);
    timeline.receive(message);
    feed.send('+');
  });
  await once(feed, 'open');

  const game = {
    notes,
    frames,
    get model() {
      return timeline.model;
    },
    runCount: () => runCount,
    lastChunk: () => timeline.pages.at(-1).chunk,
    status: () => run?.status,
    camera: () => timeline.frame(timeline.frameCount - 1)?.cameras?.[0],
    meshes: () => Object.fromEntries(notes.filter(({ type }) => type === 'mesh').map((mesh) => [mesh.name, mesh])),
    warnings: () => notes.filter(({ type }) => type === 'warning'),
    paused: () => run?.status?.paused,
    /** Without those about stalls, which a busy machine really has. */
    findings: () => timeline.analysis?.findings.filter(({ rule }) => rule !== 'time-step' && rule !== 'over-budget'),
    ask(type: string, fields: object) {
      control.send(JSON.stringify({ id: ++lastId, type, run: run.id, ...fields }));
      return new Promise((resolve) => replies.set(lastId, ({ result, error }) => resolve(error ?? result)));
    },
    /** The game's answer, as it comes with the run's data. */
    async edit(path: string, value: unknown) {
      const id = await game.ask('edit', { path, value });
      await eventually(() => timeline.model.answers.get(path)?.id).toBe(id);
      return timeline.model.answers.get(path);
    },
    close() {
      feed.terminate();
      control.terminate();
    },
  };
  return game;
}

export const eventually = (read: () => unknown) => expect.poll(read, { intervals: [25] });
