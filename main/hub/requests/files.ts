import * as z from 'zod';
import { importOptionsSchema } from '../../../core/import/options';
import type { FileRequests } from '../../../core/viewer-protocol';
import { inFile, isFolder } from '../../files/disk-file';
import { FileRun } from '../file-run';
import { GameRun } from '../game-run';
import { type Handlers, run, seconds } from './handler';

export const FILE_HANDLERS: Handlers<FileRequests> = {
  open: [
    z.object({
      file: z.string(),
      level: z.string().nullish(),
      options: importOptionsSchema.optional(),
      isSettled: z.boolean().optional(),
      replaces: run.optional(),
    }),
    async (request, { files, library, playtests }) => {
      const { path } = library.file(request.file);
      if (!isFolder(path)) return files.opener.open(request);
      await playtests.check({ paths: [path], options: {} });
      return undefined;
    },
  ],
  preview: [
    z.object({ file: z.string(), options: importOptionsSchema }),
    ({ file, options }, { files, library }) =>
      files.opener
        .preview(library.file(file), options)
        .catch((error) => Promise.reject(inFile(library.file(file).name, error))),
  ],
  dismissQuestion: [z.object({ file: z.string() }), ({ file }, { files }) => void files.opener.dismiss(file)],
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
  keep: [
    z.object({ file: z.string(), kept: z.boolean() }),
    async ({ file, kept }, workspace) => {
      const { library } = workspace;
      await library.keep(library.recordingFor(library.file(file).path), kept);
      workspace.changed(true);
    },
  ],
};
