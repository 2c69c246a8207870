import { DEGREES_PER_RADIAN } from './quaternion';

/** Half the height of a perspective view, one unit in front of the camera. */
export const halfHeightOf = (fovYDegrees: number): number => Math.tan(fovYDegrees / 2 / DEGREES_PER_RADIAN);
