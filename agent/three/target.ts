import type { TargetHandle } from '../api';
import { createTarget } from '../handles';
import type { Recorder } from '../recorder';
import { Box } from './box';
import { inverse, transform } from './matrix';
import type { Mesh, SceneObject } from './objects';

const MAX_MESHES = 32;

function meshesIn(object: SceneObject, found: Mesh[] = []): Mesh[] {
  if (!object.visible || object.isCamera || found.length === MAX_MESHES) return found;
  if (object.isMesh) found.push(object as Mesh);
  for (const child of object.children) meshesIn(child, found);
  return found;
}

/** Reports the middle of an object's meshes, since a character's origin is at its feet. Its model may load late. */
export function followTarget(recorder: Recorder, object: SceneObject): () => void {
  const name = object.name || 'target';
  const centre = { x: 0, y: 0, z: 0 };
  const world = { x: 0, y: 0, z: 0 };
  let handle: TargetHandle = createTarget(recorder, name, undefined);
  let measured = false;

  function measure(): void {
    const box = new Box();
    for (const mesh of meshesIn(object)) box.addMesh(mesh);
    const { min, max } = box;
    const middle = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 };
    const local = transform(world, inverse(object.matrixWorld.elements), middle);
    if (!Number.isFinite(local.x + local.y + local.z)) return;
    measured = true;
    Object.assign(centre, local);
    const radius = Math.cbrt((max.x - min.x) * (max.y - min.y) * (max.z - min.z)) / 2;
    handle = createTarget(recorder, name, radius || undefined);
  }

  return () => {
    // No draw updates an object that is outside the scene.
    if (!object.parent) object.updateWorldMatrix(false, false);
    if (!measured) measure();
    handle.at(transform(world, object.matrixWorld.elements, centre));
  };
}
