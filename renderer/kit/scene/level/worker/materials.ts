import { DoubleSide, ShaderMaterial, Vector2, Vector3, Vector4 } from 'three';
import type { Finish } from '../messages';

/** Shared by every material. Places are in the eye's space, where 32 bits are enough. */
export const uniforms = {
  up: { value: new Vector3() },
  light: { value: new Vector3() },
  haze: { value: new Vector3() },
  /** The depth at which haze begins, and the further depth over which it thickens. */
  hazeRange: { value: new Vector2() },
  gridMeters: { value: 1 },
  /** Each is x, y and radius in device pixels, and the depth up to which it cuts. */
  holes: { value: [new Vector4(), new Vector4()] },
  /** Nothing lower than this is cut, so that the ground stays. */
  holeFloor: { value: 0 },
  /** All that is nearer than this depth is cut too. */
  foreground: { value: 0 },
};

const VERTEX = `
  uniform vec3 gridOffset;
  varying vec3 seen;
  varying vec2 plan;
  void main() {
    vec4 place = modelViewMatrix * vec4(position, 1.0);
    seen = place.xyz;
    plan = position.xz + gridOffset.xz;
    gl_Position = projectionMatrix * place;
  }`;

const FRAGMENT = `
  uniform vec3 tint, up, light, haze;
  uniform vec2 hazeRange;
  uniform vec4 holes[2];
  uniform float gridMeters, holeFloor, foreground;
  varying vec3 seen;
  varying vec2 plan;

  float outside(vec4 hole) {
    return -seen.z < hole.w ? distance(gl_FragCoord.xy, hole.xy) / hole.z : 1.0;
  }

  void main() {
    float alpha = 1.0;
    #ifdef crease
      vec3 color = tint * 1.25;
      alpha = 0.3;
    #else
      // Taken from the picture, a normal faces the eye whichever way the game winds its triangles.
      vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
      float level = dot(normal, up);
      vec2 cells = plan / gridMeters;
      vec2 cellsPerPixel = fwidth(cells) + 1e-6;
      vec2 lines = max(1.0 - abs(fract(cells - 0.5) - 0.5) / cellsPerPixel, 0.0) * max(1.0 - 5.0 * cellsPerPixel, 0.0);
      float floorness = smoothstep(0.6, 0.95, level);
      float shade = mix(0.72 + 0.22 * dot(normal, light) + 0.1 * level, 0.4, floorness);
      vec3 color = tint * (shade + 0.085 * floorness * max(lines.x, lines.y));
    #endif
    #if defined(cut) || defined(veil)
      float rim = min(outside(holes[0]), outside(holes[1]));
      if (foreground > 0.0) rim = min(rim, pow(max(-seen.z, 0.0) / foreground, 4.0));
      if (dot(seen, up) < holeFloor) rim = 1.0;
      #ifdef cut
        if (rim < 1.0) discard;
      #else
        if (rim >= 1.0) discard;
        alpha = mix(0.14, 1.0, smoothstep(0.45, 1.0, rim));
      #endif
    #endif
    #ifdef glass
      alpha = 0.36;
      color *= 1.3;
    #endif
    float far = max(-seen.z - hazeRange.x, 0.0);
    gl_FragColor = vec4(mix(color, haze, 0.92 * far / (far + hazeRange.y)), alpha);
  }`;

export function createMaterial(finish: Finish): ShaderMaterial {
  const transparent = finish !== 'solid' && finish !== 'cut';
  return new ShaderMaterial({
    uniforms: { ...uniforms, tint: { value: new Vector3() }, gridOffset: { value: new Vector3() } },
    defines: { [finish]: 1 },
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    forceSinglePass: true,
    transparent,
    depthWrite: !transparent,
    // Creases lie on their surfaces, and must win.
    polygonOffset: finish !== 'crease',
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

/** The parts of `#rrggbb`, as they are: the level is shaded in display colours. */
export function setColor(vector: Vector3, hex: string): Vector3 {
  const value = Number.parseInt(hex.slice(1), 16);
  return vector.set(value >> 16, (value >> 8) & 255, value & 255).divideScalar(255);
}
