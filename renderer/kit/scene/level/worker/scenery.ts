import {
  type Box3,
  type BufferGeometry,
  LineSegments,
  Matrix4,
  Mesh,
  type Object3D,
  Ray,
  Scene,
  type ShaderMaterial,
  Vector3,
} from 'three';
import { entry } from '../../../../../core/maps';
import type { Clearing, Finish, PictureOrder, Staging } from '../messages';
import { createMaterial, setColor, uniforms } from './materials';
import type { Shape } from './shape';

/** The level as a three.js scene. */
export class Scenery {
  readonly scene = new Scene();
  private readonly materials = new Map<Finish, ShaderMaterial>();
  private readonly objects = new WeakMap<BufferGeometry, Map<Finish, Object3D>>();

  arrange(order: PictureOrder, shapes: Map<number, Shape>): void {
    // Not `clear`, which takes time by the square of their number.
    for (const object of this.scene.children.splice(0)) object.parent = null;
    for (const { shape, matrix: elements, tint, isGlass } of order.placed) {
      const { parts = [], creases } = shapes.get(shape) ?? {};
      const matrix = new Matrix4().fromArray(elements);
      for (const part of parts) {
        const bounds = (part.boundingBox as Box3).clone().applyMatrix4(matrix);
        const finishes: Finish[] = isGlass ? ['glass'] : mayHide(bounds, order) ? ['cut', 'veil'] : ['solid'];
        for (const finish of finishes) this.add(part, finish, matrix, tint);
      }
      if (creases) this.add(creases, 'crease', matrix, tint);
    }
  }

  private add(geometry: BufferGeometry, finish: Finish, matrix: Matrix4, tint: string): void {
    const material = entry(this.materials, finish, () => createMaterial(finish));
    const kept = this.objects.get(geometry) ?? new Map<Finish, Object3D>();
    const object = entry(kept, finish, () => new (finish === 'crease' ? LineSegments : Mesh)(geometry, material));
    this.objects.set(geometry, kept);
    object.matrixAutoUpdate = false;
    object.matrixWorldNeedsUpdate = true;
    object.matrix.copy(matrix);
    object.onBeforeRender = () => {
      const cell = uniforms.gridMeters.value;
      const { x, z } = new Vector3().setFromMatrixPosition(matrix);
      setColor(material.uniforms.tint.value, tint);
      material.uniforms.gridOffset.value.set(x % cell, 0, z % cell);
      material.uniformsNeedUpdate = true;
    };
    this.scene.add(object);
  }
}

function mayHide(bounds: Box3, { clearings, floor }: Staging): boolean {
  const isInTheWay = ({ center, radius, from }: Clearing): boolean => {
    const start = new Vector3(...from);
    const sight = new Ray(start, new Vector3(...center).sub(start).normalize());
    return sight.intersectsBox(bounds.clone().expandByScalar(radius));
  };
  return bounds.max.y > floor && clearings.some(isInTheWay);
}
