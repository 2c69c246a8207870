import { liveName } from '../camera/state';
import { FAULTS } from '../game/faults';
import type { Game } from '../game/game';

export interface Status {
  distance: number;
  connected: boolean;

  /** Shown in place of the usual notice. */
  notice?: string;
}

export function showHud({ state, settings, cursorPose, pilot }: Game, { distance, connected, notice }: Status): void {
  const { fault } = settings.demo;
  const readings = {
    frame: String(state.frame),
    time: state.time.toFixed(3),
    distance: distance.toFixed(2),
    camera: cursorPose ? "viewer's cursor" : (liveName(state.cameras) ?? ''),
    hint: state.hints.winner,
    link: connected ? 'connected' : 'not connected',
    fault: fault === 'none' ? '' : `${fault}: ${FAULTS[fault]}`,
    notice: notice ?? (pilot ? 'Press a key to play' : ''),
  };
  for (const [name, text] of Object.entries(readings)) {
    const element = document.querySelector(`[data-testid="${name}"]`);
    if (element && element.textContent !== text) element.textContent = text;
  }
}
