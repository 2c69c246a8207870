import type { CameraName } from '../camera/names';
import type { Input } from '../game/input';
import type { Message } from './messages';
import { type Volume, volume } from './volume';

/** Hints are the designer's say in the camera. */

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
  /** It applies inside a volume, between two messages, or while the controls pass a test. */
  when: { volume: Volume } | { from: Message; until: Message } | { test: (input: Input) => boolean };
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
  garden: { priority: 15, when: { volume: volume([5, 17], [0, 4], [15, 25]) }, overrides: { camera: 'overlook' } },
  peering: {
    priority: 50,
    when: { test: (input: Input) => input.peer },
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
