const held = new Set<string>();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));

/** Where W, A, S and D point, with each part from -1 to 1. */
export function wanted(): { right: number; ahead: number } {
  const axis = (more: string, less: string): number => Number(held.has(more)) - Number(held.has(less));
  return { right: axis('KeyD', 'KeyA'), ahead: axis('KeyW', 'KeyS') };
}
