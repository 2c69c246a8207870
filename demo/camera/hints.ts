import { heard, playerIsIn } from '../game/script';
import type { State } from '../game/state';
import type { Tick } from '../game/tick';
import { HINT_NAMES, HINTS, type HintName, type Overrides } from '../world/hints';

/** Of the hints that apply, the highest priority wins. */

export const overridesOf = (state: State): Overrides => HINTS[state.hints.winner].overrides;

function applies(name: HintName, applied: boolean, tick: Tick): boolean {
  const { when } = HINTS[name];
  if ('volume' in when) return playerIsIn(tick, tick.settings.volumes[name] ?? when.volume, applied);
  if ('test' in when) return when.test(tick.input);
  return heard(tick, when.from) || (applied && !heard(tick, when.until));
}

export function chooseHint(tick: Tick): void {
  const { hints } = tick.state;
  hints.candidates = HINT_NAMES.filter((name) => applies(name, hints.candidates.includes(name), tick));
  const best = hints.candidates.reduce((a, b) => (HINTS[b].priority > HINTS[a].priority ? b : a));
  hints.winner = hints.forced ?? best;
}
