import type { Feature } from '../../kit/features';
import { aids } from './aids';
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
import { screenGuides } from './screen';
import { shake } from './shake';
import { collisionShapes, notes, surfaces, volumes } from './shapes';
import { stages } from './stages';
import { targets } from './targets';
import { trail } from './trail';
import { transitions } from './transitions';

/** What every run is drawn with, from the bottom up. */
export const layers: Feature = {
  layers: [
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
    transitions,
    goals,
    shake,
    screenGuides,
    cameras,
    stages,
    aids,
    notes,
  ],
};
