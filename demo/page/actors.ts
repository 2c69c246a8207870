import { type Object3D, Vector3 } from 'three';
import { centerOf, groundBelow } from '../game/player';
import type { State } from '../game/state';
import { clamp } from '../math/damping';
import { World } from '../world/collision';
import { ARENA, DOOR, doorPosition } from '../world/level';
import { blobShadow, golem, hero } from './figures';
import { painted } from './paint';
import { COLORS } from './scenery';

/** What moves in the picture, and a function that puts it where the state says. */
export function createActors(state: State): {
  actors: Record<'hero' | 'shadow' | 'golem' | 'door', Object3D>;
  placeActors(): void;
} {
  const world = new World(() => doorPosition(state.props.door.shut));
  const actors = {
    hero: hero(),
    shadow: blobShadow(0.45),
    golem: golem(),
    door: painted([DOOR.geometry], COLORS.wood),
  };

  function placeActors(): void {
    const { player, props, time } = state;
    const stride = player.grounded
      ? Math.sin(time * 11) * Math.min(new Vector3().copy(player.velocity).length() / 4, 1)
      : 0;
    actors.hero.position.copy(player.feet);
    actors.hero.rotation.set(0, player.yaw, stride * 0.07);
    actors.shadow.position.copy(player.feet).setY(groundBelow(world, centerOf(player)));
    // The golem hops in the half second before each stomp.
    const hop = props.golem.awake ? clamp((props.golem.nextStomp - time) / 0.5, 0, 1) : 0;
    actors.golem.position.copy(ARENA).setY(3 * hop * (1 - hop));
    actors.golem.rotation.y = props.golem.yaw;
    actors.door.position.copy(doorPosition(props.door.shut));
  }

  return { actors, placeActors };
}
