import type { Cameras, ControlFrame, Hints, Shake, Viewports, Watch } from '../camera/state';
import { START } from '../world/level';
import type { Message } from '../world/messages';
import { type Player, standingAt } from './player';

/** The things that the script moves. */
export interface Props {
  /** `shut` runs from 0 to 1. */
  door: { shut: number; opening: boolean };
  golem: { awake: boolean; yaw: number; nextStomp: number };
}

export interface Script {
  /** The triggers that the player is in. */
  inside: string[];
  timers: { message: Message; due: number }[];
  /** The messages of this frame. */
  heard: Message[];
}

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

export function newState(): State {
  return {
    frame: 0,
    time: 0,
    player: standingAt(START),
    props: { door: { shut: 1, opening: false }, golem: { awake: false, yaw: 0, nextStomp: 0 } },
    script: { inside: [], timers: [], heard: [] },
    hints: { candidates: [], winner: 'outdoors' },
    cameras: { layers: [], rigs: {}, cut: false, yaw: 0 },
    control: { yaw: 0 },
    watch: { hiddenSeconds: 0 },
    shakes: [],
    viewports: { letterbox: 0, inset: 0 },
  };
}
