/** Rolling ground with terraces, a square of 1 m cells about the origin, of about this many triangles. */
export function terrain(triangles: number) {
  const cells = Math.ceil(Math.sqrt(triangles / 2));
  const positions = new Float32Array(3 * (cells + 1) ** 2);
  const indices = new Uint32Array(6 * cells ** 2);
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [column - cells / 2, row - cells / 2];
      const corner = row * (cells + 1) + column;
      positions.set([x, 2 * Math.round(1.4 * Math.sin(x / 17) * Math.cos(z / 23)) - 4, z], 3 * corner);
      const below = corner + cells + 1;
      if (row < cells && column < cells)
        indices.set([corner, below, corner + 1, corner + 1, below, below + 1], 6 * (row * cells + column));
    }
  }
  return { positions, indices };
}
