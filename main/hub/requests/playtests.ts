import * as z from 'zod';
import { drawMap } from '../../../core/playtests/drawing';
import { type HotSpot, hotSpotsOf } from '../../../core/playtests/hot-spots';
import { spotWords, type TroubleMap } from '../../../core/playtests/trouble-map';
import { worstFirst } from '../../../core/report/moments';
import { verdictLine } from '../../../core/report/verdict';
import type { MapChoice, PlaytestRequests } from '../../../core/viewer-protocol';
import { InputError } from '../../../protocol/errors';
import type { Workspace } from '../workspace';
import type { Handlers } from './handler';

/** Nobody reads a longer list, and a hot spot or a problem narrows it. */
const MOMENTS_SENT = 200;

const nothing = z.object({});
const index = z.int().min(0);
const mapChoice = z.object({ level: index, problem: z.string().optional() });

function chosen({ level, problem }: MapChoice, { playtests }: Workspace): { map: TroubleMap; spots: HotSpot[] } {
  const map = playtests.checked.maps.at(level);
  if (!map) throw new InputError('those playtests have no such level');
  return { map, spots: problem === undefined ? map.spots : hotSpotsOf(map.level, map.layout, problem) };
}

export const PLAYTEST_HANDLERS: Handlers<PlaytestRequests> = {
  checkPlaytests: [
    z.object({
      files: z.array(z.string()),
      level: z.string().optional(),
      name: z.string().max(255).optional(),
      unsent: z.array(z.object({ file: z.string(), why: z.string() })).optional(),
    }),
    async ({ files, level, name, unsent }, { playtests, library }) => {
      const paths = files.map((id) => library.file(id).path);
      await playtests.check({ paths, name, unsent, options: { level: level && library.file(level).path } });
    },
  ],
  checkPlaytestsAgain: [nothing, async (_, { playtests }) => void (await playtests.check(playtests.checked.asked))],
  closePlaytests: [nothing, (_, { playtests }) => void playtests.close()],
  playtests: [
    nothing,
    (_, { playtests }) => {
      const { maps, sources, remarks, batch, asked } = playtests.checked;
      return {
        levels: maps.map(({ name, level, seconds, problems }) => ({
          ...{ name, runs: level.runs.size, seconds },
          problems: problems.map(({ findings: _, ...problem }) => problem),
        })),
        runs: [...sources].map(([run, { path }]) => ({
          ...{ file: run.file, passed: run.passed, verdict: verdictLine(run) },
          remarks: remarks.get(path) ?? [],
        })),
        unreadable: [...batch.unreadable, ...(asked.unsent ?? [])],
      };
    },
  ],
  troubleMap: [
    mapChoice,
    (choice, workspace) => {
      const { map, spots } = chosen(choice, workspace);
      return {
        drawing: drawMap(map.layout, spots, map.level.space),
        spots: spots.map((spot) => spotWords(spot, map)),
      };
    },
  ],
  playtestMoments: [
    mapChoice.extend({ spot: index.optional() }),
    ({ spot, ...choice }, workspace) => {
      const { map, spots } = chosen(choice, workspace);
      const all =
        spot === undefined
          ? worstFirst(map.level.moments.filter(({ finding }) => finding.problem === choice.problem))
          : (spots.at(spot)?.moments ?? []);
      const { runs } = workspace.playtests.checked.batch;
      const moments = all.slice(0, MOMENTS_SENT).map(({ run, finding }) => ({
        ...{ run: runs.indexOf(run), file: run.file, startTime: run.summary.start, finding },
      }));
      return { moments, count: all.length };
    },
  ],
  openPlaytest: [z.object({ run: index }), ({ run }, { playtests }) => playtests.open(run)],
};
