import type { Feature } from '../../kit/features';
import { gameActions } from './actions';

export const game: Feature = {
  actions: { Game: gameActions },
};
