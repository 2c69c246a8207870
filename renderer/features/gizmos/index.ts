import type { Feature } from '../../kit/features';
import { gizmoActions } from './actions';
import { drawGizmos } from './draw';
import { GizmoButton } from './row-button';

export const gizmos: Feature = {
  actions: { Edit: gizmoActions },
  drawHandles: drawGizmos,
  TunableButton: GizmoButton,
};
