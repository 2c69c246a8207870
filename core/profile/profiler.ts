import { activeCamera, type Frame } from '../../protocol/frame';
import { entry } from '../maps';
import { ClockGauge } from './clock';
import { Samples, type Spread } from './statistics';
import type { ArrangedZone } from './zones';
import { arrangeZones, updateMsOf } from './zones';

/** A game that makes up zone names as it goes must not fill the memory. */
const MAX_NODES = 10_000;

export interface ZoneProfile extends Spread {
  name: string;
  calls: number;
  /** Less the time of the zones inside it. */
  selfMs: number;
  rays: number;
}

/** What the camera system cost while one camera was active or one hint won, or in one stage. */
export interface Cost {
  name: string;
  frames: number;
  /** Absent when no zone measures it. */
  meanMs?: number;
  meanRays?: number;
}

export interface Profile {
  frames: number;
  /** The whole update of each frame. */
  update?: Spread;
  /** From one frame to the next: in real time where the run has it, and otherwise in game time. */
  frameTime?: Spread;
  zones: ZoneProfile[];
  /** The mean frame, as zones: it shows those that are shorter than a tick of the clock. */
  average: ArrangedZone[];
  cameras: Cost[];
  hints: Cost[];
  stages: Cost[];
  clockResolutionMs?: number;
  agent?: { meanMs: number; bytesPerFrame: number; bytesPerSecond?: number };
  dropped: number;
}

interface Tally {
  samples: Samples;
  calls: number;
  selfMs: number;
  rays: number;
  /** In the present frame. */
  frameMs: number | undefined;
}

interface Node {
  totalMs: number;
  children: Map<string, Node>;
}

interface Sum {
  frames: number;
  milliseconds: number;
  rays: number;
}

const newTally = (): Tally => ({ samples: new Samples(), calls: 0, selfMs: 0, rays: 0, frameMs: undefined });
const newSum = (): Sum => ({ frames: 0, milliseconds: 0, rays: 0 });

/** The zone that most likely holds the whole camera system: the first one whose name says so. */
export function guessCameraZone(names: string[]): string | undefined {
  return names.find((name) => /cam/i.test(name));
}

/** Sums up the timings of a range of frames. */
export class Profiler {
  private frames = 0;
  private dropped = 0;
  private readonly update = new Samples();
  private readonly frameTime = new Samples();
  private lastTime = Number.NaN;
  private readonly zones = new Map<string, Tally>();
  private readonly root: Node = { totalMs: 0, children: new Map() };
  private nodeCount = 0;
  private readonly cameras = new Map<string, Sum>();
  private readonly hints = new Map<string, Sum>();
  private readonly stages = new Set<string>();
  private readonly clock = new ClockGauge();
  private readonly agent = { frames: 0, milliseconds: 0, bytes: 0, seconds: 0 };

  /** `cameraZone` is the zone whose time is the camera system's. */
  constructor(private readonly cameraZone: string | undefined) {}

  add(frame: Frame, index: number): void {
    this.dropped += this.frames++ > 0 ? (frame.dropped ?? 0) : 0;
    const ran = this.addZones(arrangeZones(frame.zones));
    this.update.add(updateMsOf(frame) ?? Number.NaN, index);
    this.frameTime.add(
      frame.held ? Number.NaN : 1000 * (frame.wallDt ?? frame.dt ?? frame.time - this.lastTime),
      index,
    );
    this.lastTime = frame.time;
    const cameraMs = this.cameraZone === undefined ? 0 : (this.zones.get(this.cameraZone)?.frameMs ?? 0);
    for (const tally of ran) {
      tally.samples.add(tally.frameMs ?? 0, index);
      tally.frameMs = undefined;
    }
    const charge = (sums: Map<string, Sum>, name: string | undefined): void => {
      if (name === undefined) return;
      const sum = entry(sums, name, newSum);
      sum.frames++;
      sum.milliseconds += cameraMs;
      sum.rays += frame.rays?.length ?? 0;
    };
    charge(this.cameras, activeCamera(frame)?.name);
    charge(this.hints, frame.hints?.find(({ active }) => active)?.name);
    for (const { name } of frame.stages ?? []) this.stages.add(name);
    if (frame.agentBytes === undefined) return;
    this.agent.frames++;
    this.agent.milliseconds += frame.agentDuration ?? 0;
    this.agent.bytes += frame.agentBytes;
    this.agent.seconds += frame.wallDt ?? frame.dt ?? 0;
  }

  result(): Profile {
    const { frames, dropped, agent } = this;
    const zones = [...this.zones].flatMap(([name, { samples, calls, selfMs, rays }]) => {
      const spread = samples.spread();
      return spread ? [{ ...spread, name, calls, selfMs, rays }] : [];
    });
    const costs = (sums: Map<string, Sum>): Cost[] =>
      [...sums].map(([name, sum]) => ({
        name,
        frames: sum.frames,
        meanMs: this.cameraZone === undefined ? undefined : sum.milliseconds / sum.frames,
        meanRays: sum.rays / sum.frames,
      }));
    // A stage is measured by the zone of its name.
    const stages = [...this.stages].map((name): Cost => {
      const zone = zones.find((other) => other.name === name);
      return { name, frames: zone?.frames ?? 0, meanMs: zone?.meanMs, meanRays: zone && zone.rays / zone.frames };
    });
    return {
      frames,
      dropped,
      zones,
      stages,
      update: this.update.spread(),
      frameTime: this.frameTime.spread(),
      average: [...this.layOut(this.root, 0, 0)],
      cameras: costs(this.cameras),
      hints: costs(this.hints),
      clockResolutionMs: this.clock.resolutionMs,
      agent:
        agent.frames === 0
          ? undefined
          : {
              meanMs: agent.milliseconds / agent.frames,
              bytesPerFrame: agent.bytes / agent.frames,
              bytesPerSecond: agent.seconds > 0 ? agent.bytes / agent.seconds : undefined,
            },
    };
  }

  /** Gives the tallies of the zones that ran. */
  private addZones(zones: readonly ArrangedZone[]): Tally[] {
    const ran: Tally[] = [];
    const open: { depth: number; tally: Tally; node: Node }[] = [];
    for (const { name, duration, depth, rays = 0 } of zones) {
      while (open.length > 0 && open[open.length - 1].depth >= depth) open.pop();
      const parent = open.at(-1);
      const siblings = (parent?.node ?? this.root).children;
      if (
        !(duration >= 0 && duration < Number.POSITIVE_INFINITY) ||
        (!siblings.has(name) && ++this.nodeCount > MAX_NODES)
      )
        continue;
      const node = entry(siblings, name, () => ({ totalMs: 0, children: new Map() }));
      const tally = entry(this.zones, name, newTally);
      this.clock.add(duration);
      node.totalMs += duration;
      tally.calls++;
      tally.selfMs += duration;
      if (parent) parent.tally.selfMs -= duration;
      // The time of a zone inside one of its own name is already counted.
      if (!open.some((outer) => outer.tally === tally)) {
        if (tally.frameMs === undefined) ran.push(tally);
        tally.frameMs = (tally.frameMs ?? 0) + duration;
        tally.rays += rays;
      }
      open.push({ depth, tally, node });
    }
    return ran;
  }

  private *layOut({ children }: Node, from: number, depth: number): Generator<ArrangedZone> {
    let start = from;
    for (const [name, child] of children) {
      const duration = child.totalMs / this.frames;
      yield { name, start, duration, depth };
      yield* this.layOut(child, start, depth + 1);
      start += duration;
    }
  }
}
