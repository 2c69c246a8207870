import type { Behaviour } from '../behaviour';
import type { CameraName } from '../names';
import { cutscene } from './cutscene';
import { duel } from './duel';
import { firstPerson } from './first-person';
import { follow } from './follow';
import { overlook } from './overlook';
import { rail } from './rail';
import { side } from './side';
import { closeUp, stairs } from './stationary';
import { tower } from './tower';

export const BEHAVIOURS: Record<CameraName, Behaviour> = {
  follow,
  rail,
  stairs,
  'first-person': firstPerson,
  tower,
  cutscene,
  duel,
  side,
  overlook,
  'close-up': closeUp,
};
