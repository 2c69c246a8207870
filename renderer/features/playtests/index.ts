import { submenu } from '../../kit/actions/action';
import type { Feature } from '../../kit/features';
import { request, useHub } from '../../kit/hub/connection';
import { followPlaytests, showPlaytests } from './view';
import './playtests.css';

export const playtests: Feature = {
  actions: {
    File() {
      const enabled = useHub.getState().state?.playtests !== undefined;
      return submenu('Playtests', [
        {
          id: 'playtests',
          label: 'Show the trouble map',
          shortcut: 'CmdOrCtrl+Shift+M',
          enabled,
          run: () => showPlaytests(),
        },
        { id: 'playtests-again', label: 'Check them again', enabled, run: () => request('checkPlaytestsAgain', {}) },
        { id: 'playtests-close', label: 'Close them', enabled, run: () => request('closePlaytests', {}) },
      ]);
    },
  },
  start: followPlaytests,
};
