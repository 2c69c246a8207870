import type { Vec3 } from '../../../protocol/frame';
import { Attitudes } from './attitudes';
import { PointerResponse } from './input';

export interface Ticks {
  /** The target's name, or nothing for the camera itself. */
  who: string | undefined;
  tickLength: number;
  frameRate: number;
  stalls: boolean;
}

/** What a run has shown of one camera. A later frame can so confirm or refute the cause of an earlier fault. */
export class Traits {
  readonly pointer = new PointerResponse();
  readonly attitudes = new Attitudes();
  /** When it last turned with no step at all, which no orbit can do. */
  turnedInPlaceAt = -Infinity;
  /** It, or its target, has stood still for a single frame in the midst of moving, as on a physics clock. */
  hasStalled = false;
  /** The ticks of another clock, once jitter has shown them. */
  ticks: Ticks | undefined;
  /** Its target was last seen to keep its speed over frames of different lengths, which ticks cannot do. */
  followsDt = false;
  /** It has stood still while its target moved. */
  hasDeadZone = false;
  /** It has been held in before a surface, or a ray along its boom has hit one. */
  avoidsLevel = false;
  /** It has cast a ray along its boom at every look for a while, so a frame with none means something. */
  probesSteadily = false;
  /** Some of the meshes and materials that a ray along its boom has hit. */
  readonly probed = new Set<string>();
  /** Its boom has been seen to ease in after its ray hit. */
  easesIn = false;
  /** Where its subject began, and where jumps have put it, with how often. */
  readonly landings: { place: Vec3; count: number }[] = [];
}
