import * as z from 'zod';
import type { AnalysisConfig } from '../../../core/analysis/config';
import type { Requests } from '../../../core/viewer-protocol';
import { InputError } from '../../../protocol/errors';
import { validate } from '../../../protocol/parse';
import { GAME_SCHEMAS, ORDER_FIELDS } from '../../../protocol/schemas';
import { mergeLists } from '../merge-lists';
import { pictureNear } from '../pictures';
import type { Workspace } from '../workspace';
import { FILE_HANDLERS } from './files';
import { gameOf, type Handler, type Handlers, run } from './handler';
import { PLAYTEST_HANDLERS } from './playtests';
import { TUNING_HANDLERS } from './tuning';

const MIN_BUDGET_BYTES = 2 ** 20;

/** What the hub does for each request of a viewer. */
const HANDLERS: Handlers<Requests> = {
  ...FILE_HANDLERS,
  ...PLAYTEST_HANDLERS,
  ...TUNING_HANDLERS,
  control: [
    z.object({ run, ...ORDER_FIELDS.control }),
    ({ run, ...control }, workspace) => void gameOf(workspace, run).send({ type: 'control', ...control }),
  ],
  step: [
    z.object({ run, ...ORDER_FIELDS.step }),
    ({ run, count }, workspace) => void gameOf(workspace, run).send({ type: 'step', count }),
  ],
  target: [
    z.object({ run, ...ORDER_FIELDS.target }),
    ({ run, name }, workspace) => {
      gameOf(workspace, run).send({ type: 'target', name });
      workspace.edits.store.setTarget(workspace.run(run).hello.name, name);
      return undefined;
    },
  ],
  picture: [
    z.object({ run, chunk: z.int().min(0), time: z.number() }),
    ({ run, chunk, time }, workspace) => pictureNear(workspace.run(run), chunk, time),
  ],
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
  cancel: [z.object({ job: z.string() }), ({ job }, workspace) => void workspace.jobs.cancel(job)],
  dismiss: [z.object({ alert: z.string() }), ({ alert }, workspace) => void workspace.dismiss(alert)],
  setDiskBudget: [
    z.object({ bytes: z.number().min(MIN_BUDGET_BYTES) }),
    async ({ bytes }, workspace) => {
      await workspace.library.change((settings) => (settings.diskBudgetBytes = bytes));
      await workspace.tidyDisk();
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
  const [schema, handle] = HANDLERS[type as keyof Requests] as Handler<unknown, unknown>;
  return handle(validate(schema, fields, type), workspace);
}
