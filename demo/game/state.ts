import { type ControlFrame, newControlFrame } from '../camera/control-frame';
import { newWatch, type Watch } from '../camera/fail-safes';
import { type Hints, newHints } from '../camera/hints';
import { type Cameras, newCameras } from '../camera/manager';
import type { Shake } from '../camera/shake';
import { newViewports, type Viewports } from '../camera/viewports';
import type { Probes } from '../debug/probes';
import type { World } from '../world/collision';
import { START } from '../world/level';
import type { Fault } from './faults';
import type { Input } from './input';
import { type Player, standingAt } from './player';
import { newProps, type Props } from './props';
import { newScript, type Script } from './script';
import type { Settings } from './settings';

/** All that the game remembers, as plain data: `structuredClone` saves it, and putting the clone back restores it. */
export interface State {
  frame: number;
  time: number;
  player: Player;
  props: Props;
  script: Script;
  hints: Hints;
  cameras: Cameras;
  control: ControlFrame;
  watch: Watch;
  shakes: Shake[];
  viewports: Viewports;
}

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

export function newState(): State {
  return {
    frame: 0,
    time: 0,
    player: standingAt(START),
    props: newProps(),
    script: newScript(),
    hints: newHints(),
    cameras: newCameras(),
    control: newControlFrame(),
    watch: newWatch(),
    shakes: [],
    viewports: newViewports(),
  };
}
