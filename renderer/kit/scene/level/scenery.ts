import {
  type BufferGeometry,
  LineSegments,
  Mesh,
  type Object3D,
  Ray,
  Scene,
  type ShaderMaterial,
  Vector3,
} from 'three';
import type { Vec3 } from '../../../../protocol/frame';
import { createMaterial, type Finish, setColor, uniforms } from './materials';
import { outlinesOf, type Solid, tintOf } from './meshes';

const SELECTED_TINT = '#6fa8ec';

/** Something that the level must not hide, with the metres around it that are cleared. */
export interface Clearing {
  center: Vec3;
  radius: number;
  /** Where the line of sight to it starts. */
  from: Vec3;
}

export interface Staging {
  solids: Solid[];
  selected?: string;
  clearings: Clearing[];
  /** The height below which nothing is cleared. */
  floor: number;
}

/** The level as a three.js scene. It holds GPU objects for the meshes of the last picture, and for no others. */
export class Scenery {
  readonly scene = new Scene();
  private readonly materials = new Map<Finish, ShaderMaterial>();
  private objects = new Map<BufferGeometry, Map<Finish, Object3D>>();

  arrange(staging: Staging): void {
    const before = this.objects;
    this.objects = new Map();
    this.scene.clear();
    const outlines = outlinesOf(staging.solids);
    for (const [i, solid] of staging.solids.entries()) {
      const tint = solid.name === staging.selected ? SELECTED_TINT : tintOf(solid.part, solid.moves);
      for (const finish of finishesOf(solid, staging)) this.add(solid, solid.geometry, finish, tint, before);
      if (outlines) this.add(solid, outlines[i], 'crease', tint, before);
    }
    for (const geometry of before.keys()) if (!this.objects.has(geometry)) geometry.dispose();
  }

  dispose(): void {
    for (const geometry of this.objects.keys()) geometry.dispose();
    for (const material of this.materials.values()) material.dispose();
  }

  private add(solid: Solid, geometry: BufferGeometry, finish: Finish, tint: string, before: Scenery['objects']): void {
    const material = this.materials.get(finish) ?? createMaterial(finish);
    const kept = before.get(geometry) ?? this.objects.get(geometry) ?? new Map<Finish, Object3D>();
    const object = kept.get(finish) ?? new (finish === 'crease' ? LineSegments : Mesh)(geometry, material);
    this.materials.set(finish, material);
    this.objects.set(geometry, kept.set(finish, object));
    object.matrixAutoUpdate = false;
    object.matrixWorldNeedsUpdate = true;
    object.matrix.copy(solid.matrix);
    object.onBeforeRender = () => {
      const cell = uniforms.gridMeters.value;
      setColor(material.uniforms.tint.value, tint);
      material.uniforms.gridOffset.value.set(solid.center.x % cell, 0, solid.center.z % cell);
      material.uniformsNeedUpdate = true;
    };
    this.scene.add(object);
  }
}

function finishesOf({ part, bounds }: Solid, { clearings, floor }: Staging): Finish[] {
  if (part.blocksCamera === false || part.blocksSight === false) return ['glass'];
  const mayHide = ({ center, radius, from }: Clearing): boolean => {
    const start = new Vector3(...from);
    const sight = new Ray(start, new Vector3(...center).sub(start).normalize());
    return sight.intersectsBox(bounds.clone().expandByScalar(radius));
  };
  return bounds.max.y > floor && clearings.some(mayHide) ? ['cut', 'veil'] : ['solid'];
}
