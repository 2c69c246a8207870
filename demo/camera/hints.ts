import { heard, type Message, playerIsIn } from '../game/script';
import type { State, Tick } from '../game/state';
import { type Volume, volume } from '../world/volume';
import type { CameraName } from './behaviours';

/** Hints are the designer's say in the camera. Of those that apply, the highest priority wins. */

export type Overrides = {
  camera: CameraName;
  /** Cut to the camera, in place of a blend. */
  cut?: boolean;
  /** For the follow camera. Pitch and FOV are in degrees. */
  distanceScale?: number;
  pitch?: number;
  fov?: number;
  /** For the viewports: black bars, and the close-up in a corner. */
  letterbox?: boolean;
  inset?: boolean;
  /** Player hints: walk slower, or keep to a line of this z. */
  speedScale?: number;
  lane?: number;
  /** A control hint: the stick does nothing. */
  locked?: boolean;
};

export interface Hint {
  priority: number;
  /** It applies inside a volume, between two messages, or while a test holds. */
  when: { volume: Volume } | { from: Message; until: Message } | { test: (tick: Tick) => boolean };
  overrides: Overrides;
}

const TABLE = {
  outdoors: { priority: 0, when: { test: () => true }, overrides: { camera: 'follow' } },
  colonnade: {
    priority: 10,
    when: { volume: volume([-4, 4], [0, 4], [-22, -7]) },
    overrides: { camera: 'follow', distanceScale: 0.8, pitch: 10 },
  },
  corridor: { priority: 20, when: { volume: volume([-1.8, 1.8], [0, 4], [-45, -18]) }, overrides: { camera: 'rail' } },
  stairs: {
    priority: 25,
    when: { volume: volume([-3, 19], [0, 8], [-54, -46]) },
    overrides: { camera: 'stairs', cut: true },
  },
  ledge: {
    priority: 10,
    when: { volume: volume([18, 41], [4, 8], [-52, -48]) },
    overrides: { camera: 'follow', distanceScale: 0.8, pitch: 24, speedScale: 0.7 },
  },
  tower: { priority: 20, when: { volume: volume([40, 56], [0, 9], [-54, -29]) }, overrides: { camera: 'tower' } },
  arena: {
    priority: 30,
    when: { volume: volume([35, 57], [0, 5], [-29.8, -6]) },
    overrides: { camera: 'duel', inset: true },
  },
  meadow: {
    priority: 10,
    when: { volume: volume([40, 54], [0, 4], [3, 11]) },
    overrides: { camera: 'follow', fov: 68 },
  },
  'side-on': {
    priority: 20,
    when: { volume: volume([17, 41], [0, 5], [16, 20]) },
    overrides: { camera: 'side', lane: 18 },
  },
  peering: {
    priority: 50,
    when: { test: (tick: Tick) => tick.input.peer },
    overrides: { camera: 'first-person', speedScale: 0.5 },
  },
  cutscene: {
    priority: 100,
    when: { from: 'start cutscene', until: 'end cutscene' },
    overrides: { camera: 'cutscene', cut: true, letterbox: true, locked: true },
  },
  rescue: { priority: 200, when: { from: 'start rescue', until: 'end rescue' }, overrides: { camera: 'follow' } },
} satisfies Record<string, Hint>;

export type HintName = keyof typeof TABLE;
export const HINTS: Record<HintName, Hint> = TABLE;
export const HINT_NAMES = Object.keys(HINTS) as HintName[];

export interface Hints {
  candidates: HintName[];
  winner: HintName;
  /** Chosen in the viewer. It beats every priority. */
  forced?: HintName;
}

export const newHints = (): Hints => ({ candidates: [], winner: 'outdoors' });
export const overridesOf = (state: State): Overrides => HINTS[state.hints.winner].overrides;

function applies(name: HintName, applied: boolean, tick: Tick): boolean {
  const { when } = HINTS[name];
  if ('volume' in when) return playerIsIn(tick, tick.settings.volumes[name] ?? when.volume, applied);
  if ('test' in when) return when.test(tick);
  return heard(tick, when.from) || (applied && !heard(tick, when.until));
}

export function chooseHint(tick: Tick): void {
  const { hints } = tick.state;
  hints.candidates = HINT_NAMES.filter((name) => applies(name, hints.candidates.includes(name), tick));
  const best = hints.candidates.reduce((a, b) => (HINTS[b].priority > HINTS[a].priority ? b : a));
  hints.winner = hints.forced ?? best;
}
