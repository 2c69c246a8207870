import * as z from 'zod';
import type { TuningRequests } from '../../../core/viewer-protocol';
import { ORDER_FIELDS } from '../../../protocol/schemas';
import { valuesSchema } from '../tuning-file';
import { gameOf, type Handlers, run, seconds } from './handler';

const url = z.string().optional();
const takeRange = z.object({ run, from: seconds, to: seconds });
const whatIf = z.object({ run, from: z.number(), to: z.number(), values: valuesSchema.optional(), url });

export const TUNING_HANDLERS: Handlers<TuningRequests> = {
  edit: [
    z.object({ run, ...ORDER_FIELDS.edit }),
    async ({ run, ...edit }, workspace) => (await gameOf(workspace, run).ask({ type: 'edit', ...edit })).id,
  ],
  saveTuning: [
    z.object({ run, onConflict: z.enum(['merge', 'overwrite']).optional() }),
    ({ run, onConflict }, workspace) => workspace.edits.save(workspace.run(run).info().name, onConflict),
  ],
  setPreset: [
    z.object({ run, name: z.string().min(1).max(80), values: valuesSchema.optional() }),
    ({ run, name, values }, workspace) => void workspace.edits.setPreset(workspace.run(run).info().name, name, values),
  ],
  compare: [z.object({ a: takeRange, b: takeRange }), ({ a, b }, workspace) => workspace.takes.compare(a, b)],
  whatIf: [
    whatIf.extend({ hz: z.number().min(1).max(1000).optional() }),
    (request, workspace) => workspace.takes.whatIf(request),
  ],
  measureWhatIf: [whatIf, (request, workspace) => workspace.takes.measureWhatIf(request)],
  testFrameRates: [whatIf, (request, workspace) => workspace.takes.testFrameRates(request)],
  savedAt: [z.object({ run, url }), (request, workspace) => workspace.takes.savedAt(request)],
};
