import type { Mesh, SceneObject } from './objects';

/** What an object is. Old versions lack marks such as `isScene`, so these go by what each kind has always had. */

type Unknown = Partial<SceneObject> | null | undefined;

export const isScene = (object: Unknown): boolean => !!object && 'overrideMaterial' in object;
export const isCamera = (object: Unknown): boolean => !!object && 'projectionMatrix' in object;
export const isPerspective = (camera: SceneObject): boolean => 'fov' in camera;

/** Lines and points have a geometry too, but no faces. */
export function isMesh(object: SceneObject): boolean {
  const { isMesh: mark, type = '', geometry } = object as Partial<Mesh>;
  return mark ?? (type === '' ? (geometry?.faces?.length ?? 0) > 0 : type === 'Mesh' || type === 'SkinnedMesh');
}
