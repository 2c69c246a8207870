import { resolve } from 'node:path';
import type { ImportOptions } from '../../core/import/options';
import { messageOf } from '../../protocol/errors';
import { loadCodecs } from '../files/codecs';
import { type Converter, convertFile } from '../files/convert';
import { feedRun } from './feed';
import { type Indexers, indexersInline } from './indexers';
import { servePages } from './pages';
import { type ListenOptions, listen } from './server';
import { Viewers } from './viewers';
import { Workspace, type WorkspaceOptions } from './workspace';

export interface HubOptions extends ListenOptions, WorkspaceOptions {
  convert?: Converter;
  indexers?: Indexers;
  onAlert?(text: string): void;
}

export interface Hub {
  address: string;
  agentUrl: string;
  viewerToken: string;
  workspace: Workspace;
  /** Opens a file that the user named on the command line. */
  open(path: string, options?: ImportOptions & { level?: string }): Promise<string | undefined>;
  /** Checks the files and folders that the user named there, as playtests. It does not wait: viewers see the progress, or the error. */
  check(paths: string[], options?: ImportOptions & { level?: string }): void;
  close(): Promise<void>;
}

/** The hub of the app: games on one side, viewers on the other, and recordings between them. */
export async function startHub(options: HubOptions): Promise<Hub> {
  const { convert = convertFile, indexers = indexersInline(), onAlert = () => {} } = options;
  const workspace = new Workspace(options, await loadCodecs(), convert, indexers);
  for (const alert of workspace.alerts.keys()) onAlert(alert);
  workspace.on('alert', onAlert);
  const viewers = new Viewers(workspace, () => ({ ...workspace.state(), agentUrl: server.agentUrl }));
  const server = await listen(options, {
    agent: (socket) => workspace.games.accept(socket),
    refused: ({ reason, ...help }) => workspace.report(`A game was refused: ${reason}`, help),
    http: servePages(options.dist, workspace),
    viewer(socket, url) {
      const id = url.searchParams.get('run');
      const run = [...workspace.runs, ...workspace.takes.kept].find((other) => other.id === id);
      if (id === null) viewers.accept(socket);
      else if (run) feedRun(run, socket);
      else socket.on('error', () => {}).close(1008, 'that run is no longer open');
    },
  });
  workspace.on('allow', (origin: string) => server.access.allowedOrigins.add(origin));
  await workspace.tidyDisk();
  workspace.files.uploads.sweep();

  return {
    address: server.address,
    agentUrl: server.agentUrl,
    viewerToken: server.access.viewerToken,
    workspace,
    open(path, { level, ...importOptions } = {}) {
      const { library, files } = workspace;
      return files.opener.open({
        file: library.grant(path).id,
        level: level && library.grant(level).id,
        options: importOptions,
      });
    },
    check(paths, options = {}) {
      workspace.playtests
        .check({ paths: paths.map((path) => resolve(path)), options })
        .catch((error) => workspace.report(messageOf(error)));
    },
    async close() {
      const closed = workspace.close();
      viewers.close();
      await Promise.all([closed, server.close()]);
      indexers.close();
    },
  };
}
