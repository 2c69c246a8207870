import type { Feature } from '../../kit/features';
import { targetActions } from './actions';
import { TargetPicker } from './picker';

export const target: Feature = { actions: { Game: targetActions }, Inset: TargetPicker };
