import { ease } from 'camscope/curves';
import { facing } from '../math/angles';
import { mix } from '../math/vector';
import type { Behaviour, Stage } from './behaviour';
import { collide } from './boom';
import type { Rig } from './rig';
import { desire } from './stages';
import type { Layer } from './state';

export const weightOf = ({ seconds, duration }: Layer): number =>
  seconds >= duration ? 1 : Math.min(ease('smoother', seconds / duration), 1);

/** Mixing look-at points, and not orientations, keeps the subject in the picture and the horizon level. */
const mixLayers: Stage = (rig, { state: { cameras } }) => {
  let { position, focus, fov } = rig;
  for (const layer of cameras.layers) {
    const shot = cameras.rigs[layer.camera] as Rig;
    const weight = weightOf(layer);
    position = weight === 1 ? shot.position : mix(position, shot.position, weight);
    focus = weight === 1 ? shot.focus : mix(focus, shot.focus, weight);
    fov += (shot.fov - fov) * weight;
    rig.aiming = shot.aiming;
  }
  desire(rig, position, focus);
  rig.fov = fov;
};

export const blend: Behaviour = {
  target: 'player',
  stages: {
    blend: mixLayers,
    // Two cameras that are clear of the walls can have a wall between them.
    collide,
    aim(rig) {
      rig.rotation = facing(rig.position, rig.focus);
    },
  },
};
