import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  DataTexture,
  LinearFilter,
  LinearMipmapNearestFilter,
  Mesh,
  MeshBasicMaterial,
  RepeatWrapping,
  Vector3,
} from 'three';
import { hashed } from '../math/noise';
import { joined } from '../world/shapes';

/** Light is baked into vertex colours, so that it all draws well with no GPU. */

export const SUN = new Vector3(-0.45, 0.75, 0.5).normalize();
const SHADE = new Color(0xb4b4d6);
const SUNLIGHT = new Color(0xfffaf0);

/** The texture repeats after this distance, in which it has 8 courses of 4 blocks. */
const MASONRY_METERS = 4;
const TEXELS = 128;

function masonryTexture(): DataTexture {
  const texels = new Uint8Array(TEXELS * TEXELS * 4).fill(255);
  for (let i = 0; i < TEXELS * TEXELS; i++) {
    const y = Math.floor(i / TEXELS);
    const course = y >> 4;
    const x = (i + course * 16) % TEXELS;
    const isJoint = y % 16 === 0 || x % 32 === 0;
    texels.fill(isJoint ? 185 : 235 + 20 * hashed(course, x >> 5), i * 4, i * 4 + 3);
  }
  const texture = new DataTexture(texels, TEXELS, TEXELS);
  texture.setValues({ wrapS: RepeatWrapping, wrapT: RepeatWrapping, generateMipmaps: true });
  texture.setValues({ magFilter: LinearFilter, minFilter: LinearMipmapNearestFilter });
  texture.needsUpdate = true;
  return texture;
}

const PLAIN = new MeshBasicMaterial({ vertexColors: true });
const MASONRY = new MeshBasicMaterial({ vertexColors: true, map: masonryTexture() });

export function painted(parts: BufferGeometry[], color: number, masonry = false): Mesh {
  const geometry = joined(parts.map((part) => part.clone()));
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(position.count * 3), 3);
  const uvs = new BufferAttribute(new Float32Array(position.count * 2), 2);
  for (let i = 0; i < position.count; i++) {
    const out = new Vector3().fromBufferAttribute(normal, i);
    const { r, g, b } = SHADE.clone()
      .lerp(SUNLIGHT, Math.min(Math.max(out.dot(SUN) * 0.8 + 0.35, 0), 1))
      .multiply(new Color(color));
    colors.setXYZ(i, r, g, b);
    // Each face takes the texture along the axis that it most nearly faces.
    const { x, y, z } = new Vector3().fromBufferAttribute(position, i).divideScalar(MASONRY_METERS);
    if (Math.abs(out.y) > 0.7) uvs.setXY(i, x / 2, z / 4);
    else uvs.setXY(i, Math.abs(out.x) > Math.abs(out.z) ? z : x, y);
  }
  return new Mesh(geometry.setAttribute('color', colors).setAttribute('uv', uvs), masonry ? MASONRY : PLAIN);
}
