import type { Feature } from '../../kit/features';
import { fileActions } from './actions';
import { listenToDrops } from './drop';

export const files: Feature = {
  actions: { File: fileActions },
  start: listenToDrops,
};
