import type { Layer } from '../../kit/scene/moment';
import { findings } from '../findings/layer';
import { ghost } from '../takes/ghost-layer';
import { blend } from './blend';
import { bounds } from './bounds';
import { cameras } from './cameras';
import { controls } from './controls';
import { goals } from './goals';
import { grid } from './grid';
import { paths } from './paths';
import { plumbLines } from './plumb-lines';
import { rays } from './rays';
import { route } from './route';
import { shake } from './shake';
import { collisionShapes, notes, surfaces, volumes } from './shapes';
import { stages } from './stages';
import { targets } from './targets';
import { trail } from './trail';

/** In the order in which they are drawn, over the level. Each gets a switch in the Scene panel and the View menu. */
export const LAYERS: Layer[] = [
  grid,
  bounds,
  route,
  volumes,
  surfaces,
  paths,
  plumbLines,
  trail,
  controls,
  collisionShapes,
  rays,
  targets,
  blend,
  goals,
  shake,
  ghost,
  cameras,
  stages,
  notes,
  findings,
];

/** The level and the labels have switches too, although they are not drawn as layers are. */
export const SWITCHES: Pick<Layer, 'id' | 'title'>[] = [
  { id: 'level', title: 'Level' },
  ...LAYERS,
  { id: 'labels', title: 'Labels' },
];
