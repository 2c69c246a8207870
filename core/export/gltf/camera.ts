import type { CameraSample } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN, norm } from '../../math/quaternion';
import { Keys, Motion } from './keys';

/** Degrees. glTF takes a field of view between none and half a turn. */
const FOV_RANGE = { least: 1e-6, most: 179.999 };
/** A quaternion whose length is further than this from 1 is a fault of the game's, which its key would hide. */
const UNIT_TOLERANCE = 1e-5;

/** Which parts of a sample the animation now holds as they were given. */
export type Keyed = Record<'position' | 'rotation' | 'fov', boolean>;

export function isLength(amount: number | undefined, above = 0): amount is number {
  return amount !== undefined && Math.fround(amount) > Math.fround(above) && Number.isFinite(Math.fround(amount));
}

/** A camera's motion and zoom. The rest of its lens stays as in `lens`. */
export class CameraMotion extends Motion {
  readonly yfov = new Keys(1);
  /** Half the width and height of an orthographic view. */
  readonly xmag = new Keys(1);
  readonly ymag = new Keys(1);

  constructor(readonly lens: CameraSample) {
    super();
  }

  add(seconds: number, { position, rotation, fov = Number.NaN, orthoHeight, aspect }: CameraSample): Keyed {
    if (isLength(this.lens.orthoHeight) && isLength(orthoHeight)) {
      const width = orthoHeight * (isLength(aspect) ? aspect : 1);
      if (isLength(width / 2)) this.xmag.add(seconds, [width / 2]);
      if (isLength(orthoHeight / 2)) this.ymag.add(seconds, [orthoHeight / 2]);
    }
    const hasFov = !isLength(this.lens.orthoHeight) && fov > FOV_RANGE.least && fov < FOV_RANGE.most;
    return {
      position: this.translation.add(seconds, position),
      rotation:
        rotation !== undefined && this.rotation.add(seconds, rotation) && Math.abs(norm(rotation) - 1) < UNIT_TOLERANCE,
      fov: hasFov && this.yfov.add(seconds, [fov / DEGREES_PER_RADIAN]),
    };
  }

  override holdUntil(seconds: number): void {
    super.holdUntil(seconds);
    for (const keys of [this.yfov, this.xmag, this.ymag]) keys.holdUntil(seconds);
  }
}
