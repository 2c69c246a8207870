import * as z from 'zod';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import { MOST_AXES, REPLAY_LIMITS } from '../../../core/tuning/search-limits';
import type { TuningRequests } from '../../../core/viewer-protocol';
import { InputError } from '../../../protocol/errors';
import { ORDER_FIELDS, tunedSchema } from '../../../protocol/schemas';
import { GameRun } from '../game-run';
import { valuesSchema } from '../tuning-file';
import { type Handlers, run, seconds } from './handler';

const url = z.string().optional();
const takeRange = z.object({ run, from: seconds, to: seconds });
const whatIf = z.object({ run, from: z.number(), to: z.number(), values: valuesSchema.optional(), url });
const axis = z
  .object({
    path: z.string(),
    present: tunedSchema,
    min: z.number().optional(),
    max: z.number().optional(),
    step: z.number().optional(),
    choices: z
      .array(z.union([z.string(), z.number(), z.boolean()]))
      .min(1)
      .optional(),
  })
  .refine(({ choices, min, max }) => choices || Number(min) < Number(max), 'a range must end above its start');

export const TUNING_HANDLERS: Handlers<TuningRequests> = {
  edit: [
    z.object({ run, ...ORDER_FIELDS.edit }),
    ({ run, path, value }, workspace) => {
      const found = workspace.run(run);
      if (!(found instanceof GameRun)) throw new InputError('the game is not connected');
      return workspace.edits.of(found).edit(path, value);
    },
  ],
  editByName: [
    z.object({ run, values: valuesSchema }),
    ({ run, values }, workspace) => workspace.edits.editByName(workspace.run(run).hello.name, values),
  ],
  saveTuning: [
    z.object({ run, onConflict: z.enum(['merge', 'overwrite']).optional(), theirs: z.array(z.string()).optional() }),
    ({ run, ...choice }, workspace) => ({ conflicts: workspace.edits.save(workspace.run(run).hello.name, choice) }),
  ],
  setPreset: [
    z.object({ run, name: z.string().min(1).max(80), values: valuesSchema.optional() }),
    ({ run, name, values }, workspace) =>
      void workspace.edits.store.setPreset(workspace.run(run).hello.name, name, values),
  ],
  compare: [z.object({ a: takeRange, b: takeRange }), ({ a, b }, workspace) => workspace.takes.compare(a, b)],
  whatIf: [
    whatIf.extend({ hz: z.number().min(1).max(1000).optional() }),
    (request, workspace) => workspace.takes.whatIf(request),
  ],
  measureWhatIf: [whatIf, (request, workspace) => workspace.takes.measureWhatIf(request)],
  testFrameRates: [whatIf, (request, workspace) => workspace.takes.testFrameRates(request)],
  findValues: [
    whatIf.extend({
      problem: z.string(),
      moments: z.array(z.object({ rule: z.enum(RULE_NAMES), camera: z.string(), start: z.number(), end: z.number() })),
      axes: z.array(axis).min(1).max(MOST_AXES),
      replays: z.int().min(REPLAY_LIMITS.least).max(REPLAY_LIMITS.most),
    }),
    (request, workspace) => workspace.takes.findValues(request),
  ],
  savedAt: [z.object({ run, url }), (request, workspace) => workspace.takes.savedAt(request)],
};
