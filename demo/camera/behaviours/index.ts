import type { Behaviour } from '../rig';
import { cutscene } from './cutscene';
import { duel } from './duel';
import { firstPerson } from './first-person';
import { follow } from './follow';
import { rail } from './rail';
import { side } from './side';
import { closeUp, stairs } from './stationary';
import { tower } from './tower';

export const BEHAVIOURS = {
  follow,
  rail,
  stairs,
  'first-person': firstPerson,
  tower,
  cutscene,
  duel,
  side,
  'close-up': closeUp,
} satisfies Record<string, Behaviour>;

export type CameraName = keyof typeof BEHAVIOURS;

export const CAMERA_NAMES = Object.keys(BEHAVIOURS) as CameraName[];
