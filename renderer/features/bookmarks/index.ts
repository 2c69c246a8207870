import { needsRun } from '../../kit/actions/action';
import type { Feature } from '../../kit/features';
import { editBookmark } from './dialog';
import { bookmarkLanes } from './lane';
import { BookmarksPanel } from './panel';

export const bookmarks: Feature = {
  panels: [{ id: 'bookmarks', title: 'Bookmarks', component: BookmarksPanel, beside: 'plots' }],
  actions: {
    Playback: (session) =>
      needsRun(session, [
        { id: 'bookmark', label: 'Add bookmark…', shortcut: 'B', separated: true, run: editBookmark },
      ]),
  },
  lanes: bookmarkLanes,
};
