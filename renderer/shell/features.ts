import { bookmarks } from '../features/bookmarks';
import { breakpoints } from '../features/breakpoints';
import { debugView } from '../features/debug-view';
import { demoGame } from '../features/demo-game';
import { events } from '../features/events';
import { files } from '../features/files';
import { findings } from '../features/findings';
import { game } from '../features/game';
import { gizmos } from '../features/gizmos';
import { help } from '../features/help';
import { inspector } from '../features/inspector';
import { layers } from '../features/layers';
import { lens } from '../features/lens';
import { orientation } from '../features/orientation';
import { outliner } from '../features/outliner';
import { pathEditor } from '../features/path-editor';
import { playtests } from '../features/playtests';
import { plots } from '../features/plots';
import { profiler } from '../features/profiler';
import { takes } from '../features/takes';
import { target } from '../features/target';
import { timeline } from '../features/timeline';
import { tuning } from '../features/tuning';
import type { Feature } from '../kit/features';

/** In the order of their menu items, tabs, layers and lanes. */
export const FEATURES: Feature[] = [
  files,
  demoGame,
  game,
  target,
  help,
  debugView,
  layers,
  outliner,
  lens,
  orientation,
  inspector,
  timeline,
  findings,
  breakpoints,
  tuning,
  gizmos,
  pathEditor,
  takes,
  plots,
  profiler,
  events,
  bookmarks,
  playtests,
];
