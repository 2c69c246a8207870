import { Color, Fog, Scene, WebGLRenderer } from 'three';
import { shakeOf } from '../camera/shake';
import type { Transition } from '../camera/state';
import { progressOf } from '../camera/transitions';
import { type Rect, type View, type Views, viewsOf } from '../camera/viewports';
import type { Game } from '../game/game';
import { centerOf, headOf } from '../game/player';
import { gap } from '../math/vector';
import { ARENA } from '../world/level';
import { createActors } from './actors';
import { fill, limitTo } from './canvas';
import { createFade } from './fade';
import { blobShadow } from './figures';
import { scenery } from './scenery';
import { applyShake, cameraFor } from './view-camera';

const SKY = 0xc4e3f3;
const BORDER = 0x121622;
const BORDER_PIXELS = 3;
/** A camera this near the hero's head would see the inside of it. */
const HERO_HIDDEN_METERS = 0.7;

/** The game's views, or the viewer's cursor alone when that is switched on. */
function viewsToDraw({ state, cursorPose }: Game): Views {
  const views = viewsOf(state);
  if (!views.main || !cursorPose) return views;
  const { position, rotation = views.main.shot.rotation, fov = views.main.shot.fov } = cursorPose;
  return { main: { rect: [0, 0, 1, 1], shot: { position, rotation, fov, focus: position } } };
}

/** Gives a function that draws the game and returns how far the drawn camera is from the player. It changes no state. */
export function createScreen(canvas: HTMLCanvasElement, game: Game): () => number {
  const { state } = game;
  const renderer = new WebGLRenderer({ canvas, stencil: true });
  const { actors, placeActors } = createActors(state);
  const scene = new Scene().add(
    scenery(),
    blobShadow(1.3).translateX(ARENA.x).translateZ(ARENA.z),
    ...Object.values(actors),
  );
  scene.background = new Color(SKY);
  scene.fog = new Fog(SKY, 30, 120);
  const fade = createFade(renderer);

  function drawView(view: View, shaken: boolean, shown?: Rect): void {
    const camera = cameraFor(view, game.aspect);
    if (shaken) applyShake(camera, shakeOf(state));
    actors.hero.visible = gap(view.shot.position, headOf(state.player)) > HERO_HIDDEN_METERS;

    limitTo(renderer, view.rect, shown);
    renderer.render(scene, camera);
  }

  function drawTransition(transition: Transition, outgoing: View, main: View): void {
    const progress = progressOf(transition);
    const [x, y, width, height] = main.rect;
    const shown: Rect = transition.kind === 'wipe' ? [x, y, width * progress, height] : main.rect;
    drawView(outgoing, false);
    if (transition.kind === 'cross-fade') fade(1 - progress, () => drawView(main, true));
    else {
      fill(renderer, shown, BORDER, BORDER_PIXELS);
      drawView(main, true, shown);
    }
  }

  return () => {
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    game.aspect = width / height;
    const { main, inset, outgoing } = viewsToDraw(game);
    const { transition } = state.cameras;
    if (!main) return 0;
    placeActors();
    if ((outgoing ?? main).rect[3] < 1) fill(renderer, [0, 0, 1, 1], 0x000000);
    if (transition && outgoing) drawTransition(transition, outgoing, main);
    else drawView(main, !game.cursorPose);
    if (inset) {
      fill(renderer, inset.rect, BORDER, BORDER_PIXELS);
      drawView(inset, false);
    }
    return gap(main.shot.position, centerOf(state.player));
  };
}
