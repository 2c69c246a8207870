import { BoxGeometry, type BufferGeometry, CylinderGeometry, IcosahedronGeometry, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Vec } from '../math/vector';

export type Span = [from: number, to: number];

export function block([x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span): BufferGeometry {
  return new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
}

export function column(x: number, z: number, [y0, y1]: Span, radius: number, topRadius = radius): BufferGeometry {
  const sides = radius > 2 ? 20 : 8;
  return new CylinderGeometry(topRadius, radius, y1 - y0, sides).translate(x, (y0 + y1) / 2, z);
}

export function ball(x: number, y: number, z: number, radius: number): BufferGeometry {
  return new IcosahedronGeometry(radius, 1).translate(x, y, z);
}

/** The solid between these points and the ground below them. */
export function mound(top: Vec[]): BufferGeometry {
  return new ConvexGeometry(top.flatMap(({ x, y, z }) => [new Vector3(x, y, z), new Vector3(x, -0.1, z)]));
}

/** One list of triangles, with positions only. */
export function joined(parts: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(
    parts.map((part) => (part.index ? part.toNonIndexed() : part).deleteAttribute('uv').deleteAttribute('normal')),
  );
}
