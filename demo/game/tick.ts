import type { Probes } from '../debug/probes';
import type { World } from '../world/collision';
import type { Fault } from './faults';
import type { Input } from './input';
import type { Settings } from './settings';
import type { State } from './state';

/** What every system is given for one frame. Data only ever flows into `probes`, never out. */
export interface Tick {
  dt: number;
  input: Input;
  state: State;
  settings: Settings;
  fault: Fault;
  world: World;
  probes: Probes;
}
