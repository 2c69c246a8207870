import * as z from 'zod';
import { InputError } from '../../../protocol/errors';
import { type GameLink, GameRun } from '../game-run';
import type { Workspace } from '../workspace';

export type Handler<Fields, Result> = [
  schema: z.ZodType<Fields>,
  handle: (request: Fields, workspace: Workspace) => Promise<Result> | Result,
];

export type Handlers<Table extends Record<keyof Table, [unknown, unknown]>> = {
  [Type in keyof Table]: Handler<Table[Type][0], Table[Type][1]>;
};

export const run = z.string();
export const seconds = z.number().optional();

export function gameOf(workspace: Workspace, id: string): GameLink {
  const found = workspace.run(id);
  if (found instanceof GameRun && found.connection) return found.connection;
  throw new InputError('the game is not connected');
}
