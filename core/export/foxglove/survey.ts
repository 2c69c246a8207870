import { activeCamera, type Frame, followsBreak, type TransformSample, type Vec3 } from '../../../protocol/frame';
import type { LogMessage, MeshMessage } from '../../../protocol/messages';
import { entry } from '../../maps';
import { distance } from '../../math/vector';
import { RunModel, withoutShape } from '../../model/model';
import type { Source } from '../../source';
import { LeftOut } from '../left-out';
import { LevelHistory } from '../level-history';
import { standardTransform } from '../standard';
import { isDrawable } from './geometry';

/** A change of a mesh's scale by less than this share is not worth sending its triangles again. */
const SCALE_STEP = 0.01;
/** The trail has a point each time that the camera has moved this far. The step doubles when there are too many. */
const TRAIL = { stepMeters: 0.05, points: 50_000 };

/** A mesh for as long as it can be drawn in one way. A transform cannot scale it, so a new scale is a new piece. */
export interface Piece {
  name: string;
  parts: MeshMessage[];
  triangles: number;
  /** Only where a transform places it. */
  scale?: Vec3;
  /** Its first frame, and the first without it. */
  from: number;
  until: number;
}

/** What must be known of a whole run before the first message can be written. */
export class Survey {
  readonly model = new RunModel(withoutShape);
  readonly leftOut = new LeftOut(['values', 'rays', 'picture']);
  firstTime?: number;
  /** Where the active camera went, in the standard space: a line for each shot. */
  trail: Vec3[][] = [];
  private readonly level = new LevelHistory();
  private readonly scales = new Map<string, { from: number; scale?: Vec3 }[]>();
  private frames = 0;
  private shotOf?: string;
  private trailStep = TRAIL.stepMeters;
  private trailPoints = 0;

  /** Reads a run, and passes on what a second reading needs. */
  async *read(source: Source): AsyncGenerator<LogMessage[]> {
    for await (const group of source.messages) yield group.flatMap((message) => this.take(message));
  }

  pieces(warn: (text: string) => void): Piece[] {
    return this.level.versions(warn).flatMap(({ mesh, from, until = Number.POSITIVE_INFINITY }) => {
      const { name, parts, triangles } = mesh;
      const scales = this.scales.get(name) ?? [];
      const pieces = scales.map(({ from: since, scale }, i) => ({
        ...{ name, parts, triangles, scale },
        from: Math.max(from, since),
        until: Math.min(until, scales[i + 1]?.from ?? until),
      }));
      // A run with no frames has placed nothing.
      return this.frames === 0
        ? { name, parts, triangles, from, until }
        : pieces.filter((piece) => piece.from < piece.until);
    });
  }

  private take(message: LogMessage): LogMessage[] {
    this.leftOut.add(message);
    switch (message.type) {
      case 'frame': {
        const transforms = this.addFrame(message);
        const { type, time, dt, dropped, clockRestart, cameras, targets, values, rays, events } = message;
        return [{ type, time, dt, dropped, clockRestart, cameras, targets, values, rays, events, transforms }];
      }
      case 'mesh':
        this.level.addMesh(message);
        return [];
      case 'hello':
        this.model.add(message);
        return [message];
      case 'mark':
      case 'incomplete':
        this.model.add(message);
        return [];
      default:
        return ['picture', 'tuned', 'warning'].includes(message.type) ? [message] : [];
    }
  }

  /** Gives the transforms that change something. Some games repeat them all in every frame. */
  private addFrame(frame: Frame): TransformSample[] {
    const { space } = this.model;
    this.firstTime ??= frame.time;
    const moves = this.level.movesIn(frame);
    for (const { name } of this.level.addFrame(frame)) this.setScale(name, undefined);
    for (const transform of moves) {
      const { name, scale } = standardTransform(transform, space);
      if (isDrawable(scale)) this.setScale(name, scale);
    }
    const camera = activeCamera(frame);
    const point = camera && space.point(camera.position);
    if (point && isDrawable(point)) {
      if (camera.cut || followsBreak(frame) || camera.name !== this.shotOf) this.trail.push([]);
      this.extendTrail(point);
      this.shotOf = camera.name;
    } else this.shotOf = undefined;
    this.frames++;
    return moves;
  }

  private setScale(name: string, scale: Vec3 | undefined): void {
    const scales = entry(this.scales, name, () => []);
    const last = scales.at(-1);
    const before = last?.scale;
    const isSame =
      before && scale
        ? before.every((part, i) => Math.abs(scale[i] - part) <= Math.abs(part) * SCALE_STEP)
        : before === scale;
    if (!last || !isSame) scales.push({ from: this.frames, scale });
  }

  private extendTrail(point: Vec3): void {
    const line = this.trail[this.trail.length - 1];
    if (line.length > 0 && distance(line[line.length - 1], point) < this.trailStep) return;
    line.push(point);
    if (++this.trailPoints <= TRAIL.points) return;
    this.trailStep *= 2;
    this.trail = this.trail
      .filter((shot) => shot.length > 1 || shot === line)
      .map((shot) => shot.filter((_, i) => i % 2 === 0));
    this.trailPoints = this.trail.reduce((sum, shot) => sum + shot.length, 0);
  }
}
