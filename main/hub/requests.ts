import * as z from 'zod';
import type { AnalysisConfig } from '../../core/analysis/config';
import { importOptionsSchema } from '../../core/import/options';
import type { Requests } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { validate } from '../../protocol/parse';
import { GAME_SCHEMAS, ORDER_FIELDS } from '../../protocol/schemas';
import { FileRun } from './file-run';
import { type GameLink, GameRun } from './game-run';
import { mergeLists } from './merge-lists';
import { pictureNear } from './pictures';
import { valuesSchema } from './tuning-file';
import type { Workspace } from './workspace';

type Handler<Type extends keyof Requests> = [
  schema: z.ZodType<Requests[Type][0]>,
  handle: (request: Requests[Type][0], workspace: Workspace) => Promise<Requests[Type][1]> | Requests[Type][1],
];

const run = z.string();
const seconds = z.number().optional();
const url = z.string().optional();
const takeRange = z.object({ run, from: seconds, to: seconds });
const whatIf = z.object({ run, from: z.number(), to: z.number(), values: valuesSchema.optional(), url });
const MIN_BUDGET_BYTES = 2 ** 20;

function gameOf(workspace: Workspace, id: string): GameLink {
  const found = workspace.run(id);
  if (found instanceof GameRun && found.connection) return found.connection;
  throw new InputError('the game is not connected');
}

/** What the hub does for each request of a viewer. */
const HANDLERS: { [Type in keyof Requests]: Handler<Type> } = {
  control: [
    z.object({ run, ...ORDER_FIELDS.control }),
    ({ run, ...control }, workspace) => void gameOf(workspace, run).send({ type: 'control', ...control }),
  ],
  step: [
    z.object({ run, ...ORDER_FIELDS.step }),
    ({ run, count }, workspace) => void gameOf(workspace, run).send({ type: 'step', count }),
  ],
  edit: [
    z.object({ run, ...ORDER_FIELDS.edit }),
    async ({ run, ...edit }, workspace) => (await gameOf(workspace, run).ask({ type: 'edit', ...edit })).id,
  ],
  target: [
    z.object({ run, ...ORDER_FIELDS.target }),
    ({ run, name }, workspace) => {
      gameOf(workspace, run).send({ type: 'target', name });
      workspace.edits.setTarget(workspace.run(run).hello.name, name);
      return undefined;
    },
  ],
  picture: [
    z.object({ run, chunk: z.int().min(0), time: z.number() }),
    ({ run, chunk, time }, workspace) => pictureNear(workspace.run(run), chunk, time),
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
  command: [
    z.object({ run, ...ORDER_FIELDS.run }),
    async ({ run, ...command }, workspace) => {
      const { refused } = await gameOf(workspace, run).ask({ type: 'run', ...command });
      return { refused };
    },
  ],
  mark: [
    z.object({ run, mark: GAME_SCHEMAS.mark }),
    async ({ run, mark }, workspace) => void (await workspace.run(run).addMark({ type: 'mark', ...mark })),
  ],
  open: [
    z.object({ file: z.string(), level: z.string().optional(), options: importOptionsSchema.optional() }),
    (request, workspace) => workspace.files.open(request),
  ],
  cameraTracks: [z.object({ file: z.string() }), ({ file }, workspace) => workspace.files.cameraTracks(file)],
  close: [
    z.object({ run }),
    ({ run }, workspace) => {
      const found = workspace.run(run);
      if (found instanceof FileRun) workspace.files.remove(found);
      else if (found instanceof GameRun && !found.connection) workspace.games.remove(found);
    },
  ],
  save: [
    z.object({
      run,
      file: z.string().optional(),
      name: z.string().max(255),
      from: seconds,
      to: seconds,
      pictures: z.boolean().optional(),
      tape: z.boolean().optional(),
    }),
    (request, workspace) => workspace.files.save(workspace.run(request.run), request),
  ],
  cancel: [z.object({ job: z.string() }), ({ job }, workspace) => void workspace.jobs.cancel(job)],
  dismiss: [z.object({ problem: z.string() }), ({ problem }, workspace) => void workspace.dismiss(problem)],
  setDiskBudget: [
    z.object({ bytes: z.number().min(MIN_BUDGET_BYTES) }),
    async ({ bytes }, workspace) => {
      await workspace.library.change((settings) => (settings.diskBudgetBytes = bytes));
      await workspace.tidyDisk();
    },
  ],
  keep: [
    z.object({ file: z.string(), kept: z.boolean() }),
    async ({ file, kept }, workspace) => {
      await workspace.library.keep(workspace.library.file(file).path, kept);
      workspace.changed(true);
    },
  ],
  setChecks: [
    // It is checked as it is written.
    z.object({ config: z.custom<AnalysisConfig>() }),
    ({ config }, workspace) => {
      try {
        workspace.checks.set(config);
      } finally {
        for (const run of workspace.runs) if (run.readers > 0) void run.indexing.follow();
        workspace.changed();
      }
    },
  ],
  allowOrigin: [z.object({ origin: z.string() }), ({ origin }, workspace) => void workspace.allowOrigin(origin)],
  setPreference: [
    z.object({
      key: z.string().regex(/^[a-z][a-zA-Z.]{0,60}$/),
      value: z.unknown(),
      was: z.array(z.unknown()).optional(),
    }),
    async ({ key, value, was }, workspace) => {
      await workspace.library.change(({ preferences }) => {
        const theirs = preferences[key];
        preferences[key] =
          was && Array.isArray(value) && Array.isArray(theirs) ? mergeLists(was, value, theirs) : value;
      });
      workspace.changed(true);
    },
  ],
};

export async function handleRequest(type: string, fields: unknown, workspace: Workspace): Promise<unknown> {
  if (!Object.hasOwn(HANDLERS, type)) throw new InputError(`there is no request "${type}"`);
  const [schema, handle] = HANDLERS[type as keyof Requests] as Handler<keyof Requests>;
  return handle(validate(schema, fields, type), workspace);
}
