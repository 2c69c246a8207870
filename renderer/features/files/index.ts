import type { Feature } from '../../kit/features';
import { fileActions } from './actions';
import { listenToDrops } from './drop';
import { listenToQuestions } from './import-dialog';

export const files: Feature = {
  actions: { File: fileActions },
  start() {
    listenToDrops();
    listenToQuestions();
  },
};
