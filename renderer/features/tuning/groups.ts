import { groupOf } from '../../../core/tuning/values';
import type { TunableMessage } from '../../../protocol/messages';
import { shownValue } from '../../kit/edits/edits';
import type { Session } from '../../kit/session/session';
import { matchesWords } from '../../kit/ui/format';

export interface Group {
  name: string;
  tunables: TunableMessage[];
}

export function labelOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether it has any effect, as the other values stand. */
function applies(session: Session, { when = {} }: TunableMessage): boolean {
  return Object.entries(when).every(([path, values]) => values.includes(shownValue(session, path) as string));
}

function isIdleCamera(session: Session, group: string): boolean {
  return session.timeline.history.rank('camera', group) >= 0 && session.camera?.name !== group;
}

const LENS = new Set(['fov', 'zoom', 'near', 'far']);

function isLensOnly({ tunables }: Group): boolean {
  return tunables.every(({ path }) => LENS.has(labelOf(path)));
}

/**
 * In the game's own order, but with the lenses that `attach` offers last. A search looks through everything, also what
 * is otherwise hidden.
 */
export function visibleGroups(session: Session, search: string, activeCameraOnly: boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const tunable of session.timeline.model.tunables.values()) {
    const name = groupOf(tunable.path);
    const shown = search.trim()
      ? matchesWords(tunable.path, search)
      : applies(session, tunable) && !(activeCameraOnly && isIdleCamera(session, name));
    if (!shown) continue;
    const group = groups.get(name) ?? { name, tunables: [] };
    groups.set(name, group);
    group.tunables.push(tunable);
  }
  return [...groups.values()].sort((a, b) => Number(isLensOnly(a)) - Number(isLensOnly(b)));
}
