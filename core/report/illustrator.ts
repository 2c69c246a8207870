import { cameraNamed, type Frame, followsBreak, type Vec3 } from '../../protocol/frame';
import type { LogMessage, PictureMessage } from '../../protocol/messages';
import type { Evidence, Finding } from '../analysis/finding';
import { rollOf, type Sample } from '../analysis/signals/sample';
import { View } from '../analysis/signals/view';
import { distance, length, scale } from '../math/vector';
import { World } from '../model/world';
import { crossingsAt } from '../playtests/contours';

/** Columns of a plot. Each keeps its least and greatest value, so a one-frame spike survives. */
const COLUMNS = 240;
const MOST_WALLS = 1500;
/** A picture shows this much before and after its fault: so many seconds, or for a long fault this share of it. */
const MARGIN = { seconds: 0.75, share: 0.25 };
/** Metres of level on each side of the camera. */
export const PLAN_REACH = 12;

export interface Column {
  time: number;
  position: Vec3;
  target?: Vec3;
  /** The camera did not travel here from the column before. */
  cut: boolean;
  ranges: Partial<Record<Evidence, [least: number, greatest: number]>>;
}

/** What the pictures of one finding are drawn from, in the standard space. */
export interface Illustration {
  finding: Finding;
  from: number;
  to: number;
  /** Sparse: a column in which no frame fell is absent. */
  columns: (Column | undefined)[];
  /** The camera during the fault, where it was nearest to the finding's position. */
  moment?: Pick<Sample, 'position' | 'target' | 'forward' | 'camera'>;
  /** What the player saw just before the fault, and in the midst of it, or just after a short one. */
  stills: { before?: PictureMessage; during?: PictureMessage };
  /** The level, cut at the camera's height. */
  walls: [Vec3, Vec3][];
}

type Measure = (sample: Sample, before: Sample | undefined) => number | undefined;

export const MEASURES: Record<Evidence, { label: string; unit: string; of: Measure }> = {
  speed: { label: 'Speed', unit: 'm/s', of: ({ step, dt }) => length(step) / dt },
  acceleration: {
    label: 'Acceleration',
    unit: 'm/s²',
    of: ({ step, dt }, before) =>
      before && (2 * distance(scale(step, 1 / dt), scale(before.step, 1 / before.dt))) / (dt + before.dt),
  },
  turnRate: { label: 'Turn rate', unit: '°/s', of: ({ rotation, turn, dt }) => rotation && length(turn) / dt },
  distance: { label: 'Distance to the target', unit: 'm', of: ({ target }) => target?.distance },
  fov: { label: 'Field of view', unit: '°', of: ({ camera }) => camera.fov },
  roll: { label: 'Roll', unit: '°', of: ({ rotation }) => rotation && rollOf(rotation) },
  lag: { label: 'Lag', unit: 'm', of: ({ desired, position }) => desired && distance(desired, position) },
  dt: { label: 'Time step', unit: 'ms', of: ({ frame, dt }) => 1000 * (frame?.dt ?? (dt || NaN)) },
};

/** Gathers pictures on a second reading of a run, once its findings are known, so that memory stays bounded. */
export class Illustrator {
  readonly illustrations: Illustration[];
  private readonly world = new World();
  private readonly views = new Map<Illustration, View>();

  constructor(findings: Finding[]) {
    this.illustrations = findings.map((finding) => {
      const margin = Math.max(MARGIN.seconds, MARGIN.share * (finding.end - finding.start));
      return { finding, from: finding.start - margin, to: finding.end + margin, columns: [], walls: [], stills: {} };
    });
  }

  /** Nothing later in the run is in any picture. */
  get isDone(): boolean {
    return this.illustrations.every(({ to }) => Number(this.world.time) > to);
  }

  push(message: LogMessage): void {
    this.world.add(message);
    if (message.type === 'picture') this.addStill(message);
    if (message.type !== 'frame') return;
    for (const picture of this.illustrations) {
      if (message.time > picture.to) this.views.delete(picture);
      else if (message.time >= picture.from) this.draw(picture, message);
    }
  }

  private addStill(still: PictureMessage): void {
    for (const { finding, from, to, stills } of this.illustrations) {
      if (still.time < from || still.time > to) continue;
      if (still.time <= finding.start) stills.before = still;
      else if (!stills.during || still.time <= (finding.start + finding.end) / 2) stills.during = still;
    }
  }

  private draw(picture: Illustration, frame: Frame): void {
    const { finding, from, to } = picture;
    const camera = cameraNamed(frame, finding.camera);
    if (!camera) return;
    const view = this.views.get(picture) ?? new View(this.world, []);
    this.views.set(picture, view);
    const before = view.latest;
    const sample = view.push(frame, camera, followsBreak(frame));
    if (!sample) return;
    const index = Math.floor(((frame.time - from) / (to - from)) * COLUMNS);
    const { time, position, target } = sample;
    const column = picture.columns[index] ?? { time, position, target: target?.position, cut: false, ranges: {} };
    picture.columns[index] = column;
    column.cut ||= sample.dt === 0;
    for (const key of finding.evidence) {
      const value = MEASURES[key].of(sample, before);
      if (value === undefined || !Number.isFinite(value)) continue;
      const [least, greatest] = column.ranges[key] ?? [value, value];
      column.ranges[key] = [Math.min(least, value), Math.max(greatest, value)];
    }
    const isThere = finding.position !== undefined && distance(finding.position, camera.position) === 0;
    if (picture.moment || !(time >= finding.end || (isThere && time >= finding.start))) return;
    picture.moment = { position, target, forward: sample.forward, camera };
    this.world.level.eachTriangleNear(position, PLAN_REACH, (corners) => {
      const cut = crossingsAt(corners, position[1]);
      if (cut.length === 2 && picture.walls.length < MOST_WALLS) picture.walls.push([cut[0], cut[1]]);
    });
  }
}
