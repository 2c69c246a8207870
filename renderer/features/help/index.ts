import type { Feature } from '../../kit/features';
import { helpActions } from './actions';

export const help: Feature = {
  actions: { Help: helpActions },
};
