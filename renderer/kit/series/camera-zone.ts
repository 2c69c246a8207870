import { guessCameraZone } from '../../../core/profile/profiler';
import type { Timeline } from '../../../core/timeline/timeline';
import { preference } from '../hub/preferences';

export const chosenCameraZone = preference('cameraZone', '');

/** The zone whose time counts as the camera system's. */
export function cameraZoneOf({ timeline }: { timeline: Timeline }): string | undefined {
  const names = timeline.history.names('zone');
  return names.includes(chosenCameraZone.get()) ? chosenCameraZone.get() : guessCameraZone(names);
}
