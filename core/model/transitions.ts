import { activeCamera, cameraNamed, type Frame, transitionOf } from '../../protocol/frame';

/** A change of more than this share of the picture in one frame is seen as a cut. */
const GRADUAL_SHARE = 0.5;

/** How much of the screen is this camera's, from 0 to 1. It is NaN in a transition that does not say. */
function shareOf(frame: Frame, name: string): number {
  const transition = transitionOf(frame, name);
  if (transition) {
    const { to, progress = Number.NaN } = transition;
    return to === name ? progress : 1 - progress;
  }
  const viewport = cameraNamed(frame, name)?.viewport;
  return viewport ? viewport[2] * viewport[3] : Number(activeCamera(frame)?.name === name);
}

const isOverStill = ({ transitions }: Frame, camera: string): boolean =>
  transitions?.some(({ from, to }) => from === camera && to === camera) === true;

/** Whether a camera begins a new shot in this frame, under a still of its own last picture. */
export function opensUnderStill(before: Frame | undefined, frame: Frame, camera: string): boolean {
  return isOverStill(frame, camera) && !(before && isOverStill(before, camera));
}

/**
 * Whether the active camera's shot is another than in the frame before, and the player is eased into it: by a transition,
 * or by a viewport that had already grown to much of its size.
 */
export function isHandedOver(before: Frame | undefined, frame: Frame): boolean {
  const name = activeCamera(frame)?.name;
  if (!before || name === undefined) return false;
  const isNewShot = opensUnderStill(before, frame, name);
  if (!isNewShot && name === activeCamera(before)?.name) return false;
  const shareBefore = isNewShot ? 0 : shareOf(before, name);
  if (shareBefore === 0 && !transitionOf(frame, name)) return false;
  return !(shareOf(frame, name) - shareBefore > GRADUAL_SHARE);
}
