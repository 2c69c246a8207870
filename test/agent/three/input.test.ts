import { expect, test, vi } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { startGame } from './game';

/** The view turns by 60° in one frame, with or without the player's mouse. */
function flick(byMouse) {
  const game = startGame();
  document.pointerLockElement = {};
  game.loop(game.draw);
  game.tick(100);
  if (byMouse) game.fire('pointermove', { pointerType: 'mouse', movementX: 500, movementY: 0, buttons: 0 });
  game.camera.rotation.y = -Math.PI / 3;
  game.tick(100);
  const analyzer = new Analyzer({ rules: { 'time-step': { severity: 'off' } } });
  for (const frame of game.frames()) analyzer.push(frame);
  return analyzer.findings().map(({ rule }) => rule);
}

test('a turn that nobody asked for is a pop', () => {
  expect(flick(false)).toContain('pop');
});

test('a flick of the mouse is no fault', () => {
  expect(flick(true)).toEqual([]);
});

test('keys, buttons, the wheel, touch and a gamepad are named in the frame that they came in', () => {
  const pads = [];
  vi.stubGlobal('navigator', { getGamepads: () => pads });
  const game = startGame();
  game.loop(game.draw);
  const after = (type, fields) => {
    game.tick(40);
    game.fire(type, fields);
    game.tick();
    return game.frames().at(-1).values?.['player input'];
  };
  expect(after('keydown', { code: 'KeyW' })).toBe('W');
  expect(after('pointerdown', { pointerType: 'mouse', buttons: 2 })).toBe('W + right button');
  expect(after('keyup', { code: 'KeyW' })).toBe('right button');
  expect(after('pointerup', { pointerType: 'mouse', buttons: 0 })).toBeUndefined();
  expect(after('wheel', { deltaX: 0, deltaY: 3, deltaMode: 1 })).toBe('wheel');
  expect(game.frames().at(-1).values['input/wheel']).toEqual([0, 120]);
  expect(after('pointerdown', { pointerType: 'touch', pointerId: 1 })).toBe('touch');
  expect(after('pointerup', { pointerType: 'touch', pointerId: 1 })).toBeUndefined();
  pads.push({ connected: true, axes: [0.05, 0, 1, 0], buttons: [{ pressed: true }] });
  expect(after('gamepadconnected')).toBe('right stick + button 0');
  expect(game.frames().at(-1).cameras[0].aiming).toBe(true);
});

test('what is typed into a field is not recorded', () => {
  const game = startGame();
  game.loop(game.draw);
  game.fire('keydown', { code: 'KeyP', composedPath: () => [{ matches: (kinds) => kinds.includes('input') }] });
  game.tick(3);
  expect(game.frames().at(-1)).not.toHaveProperty('values');
});
