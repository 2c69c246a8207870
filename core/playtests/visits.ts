import { activeCamera, type CameraSample, type Frame, followsBreak, targetOf, type Vec3 } from '../../protocol/frame';
import type { LogMessage } from '../../protocol/messages';
import type { Space } from '../../protocol/space';
import type { Finding } from '../analysis/finding';
import { secondsTouched } from '../analysis/problems/problems';
import { AHEAD } from '../analysis/signals/sample';
import { entry } from '../maps';
import { rotate, unit } from '../math/quaternion';
import { sum } from '../math/statistics';
import { length } from '../math/vector';
import type { World } from '../model/world';
import { type Cell, FINEST_CELL, Grid } from './grid';
import { type Places, placeOf, placesOf } from './places';
import { type Line, longest, type MapView, nearest } from './plan';
import { Scenery } from './scenery';
import { type Step, Trail } from './trail';

/** The part of a run that was spent in one level. */
export interface Visit {
  space: Space;
  view: MapView;
  /** Those that the level is known by, and those that are drawn. They are the same but in a large level. */
  lines: Line[];
  drawn: Line[];
  cells: Cell[];
  cellSize: number;
  /** Each finding by its index in the run. */
  findings: { index: number; places: Places }[];
}

/** Seconds. A game that draws only on change is idle in a longer frame, and no fault could have shown in that time. */
const LONGEST_FRAME = 1;
/** Metres. A camera that is farther from the origin has flown off, and is nowhere in a level. */
const FARTHEST = 1e9;
/** The cosine of about 2.5°. A camera with no perspective that looks straight ahead within this shows a 2D game. */
const STRAIGHT_AHEAD = 0.999;
/** A split screen has no more players than this. */
const MOST_OTHER_VIEWS = 8;

function* cellsOf(steps: Step[], view: MapView): Generator<Cell> {
  for (const step of steps) {
    const [x, y, , height] = placeOf(step, view);
    const { seconds, stands } = step;
    const [column, row] = [Math.floor(x / FINEST_CELL), Math.floor(y / FINEST_CELL)];
    yield { column, row, height, seconds, stood: stands ? seconds : 0 };
  }
}

/** Follows where a run goes, and through which levels. `world` must have had each message first. */
export class Visits {
  private readonly scenery = new Scenery();
  private readonly main = new Trail();
  /** Those of the other players of a split screen, by camera. */
  private readonly others = new Map<string, Trail>();
  private readonly left: { until: number; view: MapView; lines: Line[] }[] = [];
  private time: number | undefined;
  /** In this level: the seconds that were seen flat, less those that were not. */
  private flatness = 0;

  constructor(private readonly world: World) {}

  private get view(): MapView {
    return this.world.space.space.flat || this.flatness > 0 ? 'front' : 'above';
  }

  push(message: LogMessage): void {
    if (message.type === 'mesh') this.scenery.set(message.name, this.world.meshes.get(message.name)?.parts);
    else if (message.type === 'frame') this.pushFrame(message);
  }

  /** `findings` are all those of the run. */
  finish(findings: Finding[]): Visit[] {
    const { view } = this;
    const levels = [...this.left, { until: Infinity, view, lines: this.scenery.lines(view) }];
    // A game that takes its level down as it closes has not gone to another.
    if (levels.length > 1 && levels.at(-1)?.lines.length === 0)
      levels.splice(-2, 2, { ...this.left[this.left.length - 1], until: Infinity });
    const steps = [this.main, ...this.others.values()].flatMap((trail) => trail.steps);
    return levels.flatMap(({ until, view, lines }, i): Visit[] => {
      const isHere = (time: number): boolean => time >= (levels[i - 1]?.until ?? -Infinity) && time < until;
      const own = steps.filter(({ time }) => isHere(time));
      if (sum(own.map(({ seconds }) => seconds)) === 0) return [];
      const { cells, size } = new Grid().add(cellsOf(own, view), FINEST_CELL);
      const drawn = nearest(
        lines,
        cells.map(({ column, row }) => [column * size, row * size]),
      );
      const placed = findings.flatMap((finding, index) => {
        if (!isHere(finding.start)) return [];
        const where = this.stepsOf(finding).filter((step, nth) => nth === 0 || isHere(step.time));
        return { index, places: placesOf(where, view, secondsTouched(finding)) };
      });
      return [
        { space: this.world.space.space, view, lines: longest(lines), drawn, cells, cellSize: size, findings: placed },
      ];
    });
  }

  /** A short fault is where it began, and one that lasts is all along its way. */
  private stepsOf(finding: Finding): Step[] {
    const { camera, start, end } = finding;
    const until = secondsTouched(finding) > 1 ? end : start;
    const own = this.others.get(camera)?.during(start, until) ?? [];
    return own.length > 0 && Math.abs(start - own[0].time) <= LONGEST_FRAME ? own : this.main.during(start, until);
  }

  private pushFrame(frame: Frame): void {
    const { time } = frame;
    const { view } = this;
    const lines = this.scenery.advance(time, frame.transforms ?? [], view);
    if (lines) {
      this.left.push({ until: time, view, lines });
      this.flatness = 0;
    }
    const seconds = followsBreak(frame) ? 0 : Math.min(LONGEST_FRAME, time - (this.time ?? time));
    this.time = time;
    const active = activeCamera(frame);
    if (!active) return;
    this.follow(this.main, frame, active, seconds);
    this.flatness += this.main.steps.at(-1)?.isFlat ? seconds : -seconds;
    for (const camera of frame.cameras ?? []) {
      // A minimap has another kind of lens than the main view.
      const isPlayers = camera.viewport && (camera.orthoHeight === undefined) === (active.orthoHeight === undefined);
      if (camera === active || !isPlayers) continue;
      if (!this.others.has(camera.name) && this.others.size >= MOST_OTHER_VIEWS) continue;
      const trail = entry(this.others, camera.name, () => new Trail());
      this.follow(trail, frame, camera, seconds);
    }
  }

  private follow(trail: Trail, frame: Frame, sample: CameraSample, seconds: number): void {
    const { space } = this.world;
    const usable = (point: Vec3 | undefined): Vec3 | undefined => {
      const standard = point && space.point(point);
      return standard && length(standard) < FARTHEST ? standard : undefined;
    };
    const camera = usable(sample.position);
    if (!camera) return;
    const { orthoHeight, rotation = [0, 0, 0, 1] } = sample;
    const isFlat =
      orthoHeight !== undefined && Math.abs(rotate(space.cameraRotation(unit(rotation)), AHEAD)[2]) > STRAIGHT_AHEAD;
    trail.add({
      time: frame.time,
      seconds,
      camera,
      player: usable(targetOf(frame, sample)?.position) ?? camera,
      isFlat,
    });
  }
}
