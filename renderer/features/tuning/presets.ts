import { sameValue } from '../../../core/same-value';
import type { TunedValues } from '../../../core/tuning/values';
import { differingPaths, valueAt } from '../../../core/tuning/values';
import { edit, shownValue } from '../../kit/edits/edits';
import { request } from '../../kit/hub/connection';
import { perGame } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';

/** The values that the flip key goes to next. */
const flipSide = perGame('flip', (): { values?: TunedValues } => ({}));

export function isChanged(session: Session, path: string): boolean {
  return !sameValue(shownValue(session, path), session.timeline.model.tunables.get(path)?.initial);
}

/** What a person has set, here or in the tuning file, to other than the value in the game's code. */
export function tunedByPeople(session: Session): TunedValues {
  const paths = new Set([...Object.keys(session.info.tuning?.toSave ?? {}), ...session.timeline.model.answers.keys()]);
  return Object.fromEntries(
    [...paths].flatMap((path) => {
      const value = shownValue(session, path);
      return value !== undefined && isChanged(session, path) ? [[path, value]] : [];
    }),
  );
}

export function revert(session: Session, paths: string[], label?: string): Promise<void> {
  return edit(session, valuesFor(session, paths, {}), label);
}

/** The preset that the game holds now. */
export function activePreset(session: Session): string | undefined {
  const now = tunedByPeople(session);
  return session.info.tuning?.presets.findLast(({ values }) => differingPaths(values, now).length === 0)?.name;
}

/** Whatever else people had tuned goes back to the game's own value. */
export function applyPreset(session: Session, values: TunedValues, label: string): Promise<void> {
  const now = tunedByPeople(session);
  const paths = differingPaths(now, values);
  if (paths.length > 0) flipSide(session).values = now;
  return edit(session, valuesFor(session, paths, values), label);
}

/** To what was there before the last preset or flip. At first that is the newest other preset, or no tuning at all. */
export function flip(session: Session): Promise<void> {
  const now = tunedByPeople(session);
  const presets = session.info.tuning?.presets.map(({ values }) => values) ?? [];
  const sides = [...presets, flipSide(session).values ?? now];
  return applyPreset(session, sides.findLast((side) => differingPaths(side, now).length > 0) ?? {}, 'flip');
}

export async function savePreset(session: Session, name: string): Promise<void> {
  await request('setPreset', { run: session.info.id, name, values: tunedByPeople(session) });
  flipSide(session).values = undefined;
}

function valuesFor(session: Session, paths: string[], values: TunedValues): TunedValues {
  return Object.fromEntries(
    paths.flatMap((path) => {
      const initial = session.timeline.model.tunables.get(path)?.initial;
      return initial === undefined ? [] : [[path, valueAt(values, path) ?? initial]];
    }),
  );
}
