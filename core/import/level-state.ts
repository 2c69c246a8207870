import type { MeshMessage } from '../../protocol/messages';

export function trianglesOf(mesh: MeshMessage): number {
  return mesh.indices ? mesh.indices.length / 3 : mesh.positions.length / 9;
}

/** The meshes in force after some mesh messages. */
export class LevelState {
  /** The parts of each mesh, by its name. */
  readonly meshes = new Map<string, MeshMessage[]>();
  triangles = 0;

  apply(mesh: MeshMessage): void {
    if (!mesh.part) {
      for (const part of this.meshes.get(mesh.name) ?? []) this.triangles -= trianglesOf(part);
      this.meshes.delete(mesh.name);
    }
    if (mesh.positions.length === 0) return;
    const parts = this.meshes.get(mesh.name) ?? [];
    parts.push(mesh);
    this.meshes.set(mesh.name, parts);
    this.triangles += trianglesOf(mesh);
  }
}
