import type { CursorPose, Scope } from 'camscope/agent';
import { CAMERA_NAMES } from '../camera/names';
import { newPilot, type Pilot } from '../game/pilot';
import { groundBelow, insideLevel, standingAt } from '../game/player';
import { newState, type State } from '../game/state';
import { raised } from '../math/vector';
import type { World } from '../world/collision';
import { HINT_NAMES } from '../world/hints';

/** What the commands reach of the game. */
export interface Commanded {
  readonly state: State;
  /** While the viewer's cursor drives the picture, the pose to draw. The simulation does not see it. */
  cursorPose: CursorPose | null;
  /** Who plays while no person does. */
  pilot?: Pilot;
  restore(saved: State): void;
}

/** Actions that the viewer offers for this game. They run between frames. */
export function offerCommands(scope: Scope, game: Commanded, world: World): void {
  const { state } = game;

  scope.command(
    'Place player here',
    (point) => {
      // From a little above, so that a point picked on the ground finds that ground.
      const above = insideLevel(raised({ ...point, y: Math.max(point.y, 0) }, 0.5));
      state.player = { ...standingAt({ ...above, y: groundBelow(world, above) }), yaw: state.player.yaw };
      // With no camera to blend from, the next one is cut to.
      state.cameras.layers = [];
      game.pilot = undefined;
    },
    { takes: 'point' },
  );
  scope.command(
    'Force camera',
    (choice) => {
      state.cameras.forced = CAMERA_NAMES.find((name) => name === choice);
    },
    { choices: ['none', ...CAMERA_NAMES] },
  );
  scope.command(
    'Force hint',
    (choice) => {
      state.hints.forced = HINT_NAMES.find((name) => name === choice);
    },
    { choices: ['none', ...HINT_NAMES] },
  );
  scope.command(
    'Show the cursor in the game',
    (pose) => {
      game.cursorPose = pose;
    },
    { takes: 'pose' },
  );
  scope.command('Start the tour', () => startTour(game));
}

/** From the start of the level. The clock and the count of frames run on. */
export function startTour(game: Commanded): void {
  game.restore({ ...newState(), frame: game.state.frame, time: game.state.time });
  game.pilot = newPilot();
}
