import type { Vec3 } from '../../protocol/frame';
import type { BoundsMessage, LogMessage } from '../../protocol/messages';
import { Level } from './level';
import { buildPart, type Part } from './level-part';
import { RunModel } from './model';

/** A run's model at the present frame, with its level and bounds ready to be searched in the standard space. */
export class World extends RunModel<Part> {
  readonly level = new Level();
  box: { min: Vec3; max: Vec3 } | undefined;

  constructor() {
    super((mesh) => buildPart(mesh, this.space));
  }

  override add(message: LogMessage): void {
    super.add(message);
    if (message.type === 'mesh') {
      this.level.set(message.name, this.meshes.get(message.name)?.parts);
      this.place(message.name);
    } else if (message.type === 'frame') for (const { name } of message.transforms ?? []) this.place(name);
    else if (message.type === 'bounds') {
      const { min, max } = this.boundsAt() as BoundsMessage;
      const [a, b] = [this.space.point(min), this.space.point(max)];
      const corner = (pick: typeof Math.min): Vec3 => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
      this.box = { min: corner(Math.min), max: corner(Math.max) };
    }
  }

  private place(name: string): void {
    const mesh = this.meshes.get(name);
    const placement = mesh && this.meshes.placementOf(mesh);
    if (placement) this.level.move(placement, this.space);
  }
}
