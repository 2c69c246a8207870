import { type ActionList, needsRun, submenu } from '../../kit/actions/action';
import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';

/** What an attached game's camera can be said to be about. The mesh that is selected is one of them. */
export const targetActions: ActionList = (session) => {
  const status = session?.info.connected ? session.info.status?.target : undefined;
  const isPicked = status?.by === 'person';
  const mesh = session?.selected?.kind === 'mesh' ? session.selected.name : undefined;
  const names = new Set([status?.picked, mesh, ...(status?.choices ?? [])].filter((name) => name !== undefined));
  const choice = (
    id: string,
    label: string,
    name: string | null | undefined,
    checked: boolean,
  ): Parameters<typeof needsRun>[1][number] => ({
    id: `target-${id}`,
    label,
    checked,
    enabled: status !== undefined,
    run: ({ info }: Session) => request('target', { run: info.id, name }),
  });
  return submenu(
    'Target',
    needsRun(session, [
      { ...choice('auto', 'Find it by itself', undefined, !isPicked), separated: true },
      choice('none', 'No target', null, isPicked && status.picked === undefined),
      ...[...names].map((name) => choice(`named ${name}`, name, name, name === status?.picked)),
    ]),
  );
};
