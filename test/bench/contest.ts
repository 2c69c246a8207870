import { median, report, round } from './tools';

export const KINDS = ['game', 'agent', 'json'] as const;
const FRAMES = 60;
const ROUNDS = 21;

/** Each plays in turn, round after round. `busyMs` plays some frames, and gives the time that its thread was busy. */
export async function contest(busyMs: (kind: (typeof KINDS)[number], frames: number) => Promise<number>) {
  const times = { game: [], agent: [], json: [] };
  for (let i = 0; i < ROUNDS; i++)
    for (const kind of KINDS) times[kind].push(((await busyMs(kind, FRAMES)) * 1000) / FRAMES);
  const [game, agent, json] = KINDS.map((kind) => median(times[kind]));
  report('the game alone, with its timer', `${round(game)} µs a frame`);
  report('added by the agent', `${round(agent - game)} µs`);
  report('added by JSON each frame', `${round(json - game)} µs, ${round((json - game) / (agent - game), 2)}× as much`);
}
