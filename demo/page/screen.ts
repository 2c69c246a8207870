import { Color, Fog, OrthographicCamera, PerspectiveCamera, Quaternion, Scene, Vector3, WebGLRenderer } from 'three';
import { FAR_METERS, NEAR_METERS } from '../camera/rig';
import { shakeOf } from '../camera/shake';
import { aspectOf, type Rect, type View, viewsOf } from '../camera/viewports';
import type { Game } from '../game/game';
import { centerOf, groundBelow, headOf } from '../game/player';
import type { Rotation } from '../math/angles';
import { clamp } from '../math/damping';
import { gap } from '../math/vector';
import { World } from '../world/collision';
import { ARENA, DOOR, doorPosition } from '../world/level';
import { blobShadow, golem, hero } from './figures';
import { painted } from './paint';
import { COLORS, scenery } from './scenery';

const SKY = 0xc4e3f3;
const BORDER_PIXELS = 3;

const quaternionOf = ({ x, y, z, w }: Rotation): Quaternion => new Quaternion(x, y, z, w);

/** The main view, with the viewer's cursor in place of the game's camera when that is switched on. */
function mainView({ state, cursorPose }: Game): View | undefined {
  const { main } = viewsOf(state);
  if (!main || !cursorPose) return main;
  const { position, rotation = main.shot.rotation, fov = main.shot.fov } = cursorPose;
  return { rect: [0, 0, 1, 1], shot: { position, rotation, fov, focus: position } };
}

/** Gives a function that draws the game and returns how far the drawn camera is from the player. It changes no state. */
export function createScreen(canvas: HTMLCanvasElement, game: Game): () => number {
  const { state } = game;
  const world = new World(() => doorPosition(state.props.door.shut));
  const renderer = new WebGLRenderer({ canvas, stencil: true });
  const actors = {
    hero: hero(),
    shadow: blobShadow(0.45),
    golem: golem(),
    door: painted([DOOR.geometry], COLORS.wood),
  };
  const scene = new Scene().add(
    scenery(),
    blobShadow(1.3).translateX(ARENA.x).translateZ(ARENA.z),
    ...Object.values(actors),
  );
  scene.background = new Color(SKY);
  scene.fog = new Fog(SKY, 30, 120);
  const perspective = new PerspectiveCamera(55, 1, NEAR_METERS, FAR_METERS);
  const orthographic = new OrthographicCamera(-1, 1, 1, -1, NEAR_METERS, FAR_METERS);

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

  function drawView({ shot, rect }: View, shaken: boolean): void {
    const aspect = aspectOf(rect, game.aspect);
    const half = (shot.orthoHeight ?? 0) / 2;
    const camera = shot.orthoHeight
      ? Object.assign(orthographic, { left: -half * aspect, right: half * aspect, top: half, bottom: -half })
      : Object.assign(perspective, { fov: shot.fov, aspect });
    camera.updateProjectionMatrix();
    camera.position.copy(shot.position);
    camera.quaternion.copy(quaternionOf(shot.rotation));
    if (shaken) {
      const { offset, rotation } = shakeOf(state);
      camera.position.add(new Vector3().copy(offset).applyQuaternion(camera.quaternion));
      camera.quaternion.multiply(quaternionOf(rotation));
    }
    actors.hero.visible = gap(shot.position, headOf(state.player)) > 0.7;

    limitTo(rect);
    renderer.render(scene, camera);
  }

  function limitTo([x, y, width, height]: Rect): void {
    const pixels = [
      x * canvas.width,
      (1 - y - height) * canvas.height,
      width * canvas.width,
      height * canvas.height,
    ] as const;
    renderer.setViewport(...pixels);
    renderer.setScissor(...pixels);
    renderer.setScissorTest(true);
  }

  function fill(rect: Rect, color: number): void {
    limitTo(rect);
    renderer.setClearColor(color);
    renderer.clear();
  }

  return () => {
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    game.aspect = width / height;
    const main = mainView(game);
    const { inset } = viewsOf(state);
    if (!main) return 0;
    placeActors();
    if (main.rect[3] < 1) fill([0, 0, 1, 1], 0x000000);
    drawView(main, !game.cursorPose);
    if (inset && !game.cursorPose) {
      const [x, y, across, down] = inset.rect;
      const [edgeX, edgeY] = [BORDER_PIXELS / width, BORDER_PIXELS / height];
      fill([x - edgeX, y - edgeY, across + 2 * edgeX, down + 2 * edgeY], 0x121622);
      drawView(inset, false);
    }
    return gap(main.shot.position, centerOf(state.player));
  };
}
