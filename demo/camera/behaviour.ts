import type { Tick } from '../game/tick';
import type { Rig } from './rig';

export type Stage = (rig: Rig, tick: Tick) => void;

/** A kind of camera is a list of stages. They run in order, and Camscope is shown the pose after each. */
export interface Behaviour {
  /** The name of what it should keep in sight. */
  target?: 'player' | 'golem';
  /** It is never blended to or from. */
  cutsOnly?: boolean;
  stages: Record<string, Stage>;
}
