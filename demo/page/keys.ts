import type { Input } from '../game/input';

const GAME_KEYS = /^(Key[WASDFC]|Arrow(Up|Down|Left|Right)|Space)$/;

/** Calls `onPress` once for each key that goes down, and gives a function that reads the keys now held. */
export function watchKeys(onPress: (code: string) => void): () => Input {
  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    // Tabbing through the page is not playing.
    if (event.ctrlKey || event.metaKey || event.altKey || ['Tab', 'Shift'].includes(event.key)) return;
    if (GAME_KEYS.test(event.code)) event.preventDefault();
    if (!event.repeat) onPress(event.code);
    held.add(event.code);
  });
  addEventListener('keyup', (event) => held.delete(event.code));
  addEventListener('blur', () => held.clear());

  const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
  return () => ({
    move: { x: axis('KeyA', 'KeyD'), y: axis('KeyS', 'KeyW') },
    look: { x: axis('ArrowLeft', 'ArrowRight'), y: axis('ArrowDown', 'ArrowUp') },
    jump: held.has('Space'),
    recenter: held.has('KeyC'),
    peer: held.has('KeyF'),
  });
}
