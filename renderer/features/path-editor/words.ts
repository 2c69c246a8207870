import type { Difference } from '../../../core/editing/change';
import type { SpaceConverter } from '../../../core/space';
import { lengthText } from '../../kit/scene/units';
import { fixed } from '../../kit/ui/format';

/** Less would be written as nothing. */
const LEAST: Difference = { meters: 0.001, degrees: 0.05, fovDegrees: 0.05 };

export const OLDER_PLAYER = 'The game takes only version 1 of a path. A newer camscope/curves would keep the motion.';

const list = new Intl.ListFormat('en-GB');

/** Such as "0.21 m and 2.8° of turn". It is empty if there is no difference to speak of. */
export function differenceText({ meters, degrees, fovDegrees }: Difference, space: SpaceConverter): string {
  return list.format([
    ...(meters >= LEAST.meters ? [lengthText(meters, space)] : []),
    ...(degrees >= LEAST.degrees ? [`${fixed(degrees, 1)}° of turn`] : []),
    ...(fovDegrees >= LEAST.fovDegrees ? [`${fixed(fovDegrees, 1)}° of FOV`] : []),
  ]);
}
