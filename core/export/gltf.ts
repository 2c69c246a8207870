import {
  type Accessor,
  type AnimationChannel,
  type Camera,
  Document,
  type GLTF,
  type Material,
  type Node,
  type Scene,
  WebIO,
} from '@gltf-transform/core';
import { InputError } from '../../protocol/errors';
import type { Quat, Vec3 } from '../../protocol/frame';
import type { MeshMessage } from '../../protocol/messages';
import { DEGREES_PER_RADIAN } from '../math/quaternion';
import { length, subtract } from '../math/vector';
import type { Source } from '../source';
import type { ExportContext } from './context';
import type { Keys, Motion } from './gltf-keys';
import { AnimationPointer } from './gltf-pointer';
import { type CameraMotion, GltfRun } from './gltf-run';

/** Within this, 32-bit positions keep a tenth of a millimetre. A run further out hangs from a node at its start. */
const FARTHEST_METERS = 1024;
/** For a camera that gave no lens. */
const DEFAULT_LENS = { yfov: 60 / DEGREES_PER_RADIAN, nearMeters: 0.1, orthographicFarMeters: 1000 };

/** Writes a binary glTF: the level, and an animation of each camera, target and moving mesh. */
export async function* writeGlb(source: Source, context: ExportContext): AsyncGenerator<Uint8Array> {
  const builder = new Builder(await GltfRun.gather(source), context);
  yield await new WebIO().registerExtensions([AnimationPointer]).writeBinary(builder.build());
}

class Builder {
  private readonly document = new Document();
  private readonly materials = new Map<string, Material>();
  private readonly origin: Vec3;
  private readonly root: Scene | Node;

  constructor(
    private readonly run: GltfRun,
    private readonly context: ExportContext,
  ) {
    const { document } = this;
    const scene = document.createScene(run.name);
    const extras = { camscope: { startTime: run.startTime ?? 0 } };
    Object.assign(document.getRoot().setDefaultScene(scene).getAsset(), { extras });
    const start = [...run.cameras.values()].find(({ translation }) => translation.times.length > 0)?.translation
      .first as Vec3;
    const far = start && length(start) > FARTHEST_METERS;
    this.origin = far ? (start.map(Math.round) as Vec3) : [0, 0, 0];
    const anchor = far ? document.createNode('origin').setTranslation(this.origin) : undefined;
    if (anchor) scene.addChild(anchor);
    this.root = anchor ?? scene;
  }

  build(): Document {
    const { run } = this;
    for (const [name, motion] of run.cameras) this.node(name, motion).setCamera(this.camera(name, motion));
    for (const [name, motion] of run.targets) this.node(name, motion);
    for (const { name, parts } of run.meshes.values()) this.mesh(name, parts);
    if (this.root.listChildren().length === 0)
      throw new InputError('the run has no camera, target or mesh to put in a glTF');
    if (run.startTime) this.context.warn(`glTF times have 32 bits, so the animation counts from ${run.startTime} s`);
    return this.document;
  }

  private node(name: string, motion?: Motion): Node {
    const node = this.document.createNode(name);
    this.root.addChild(node);
    if (!motion) return node;
    const { translation, rotation, scale } = motion;
    for (const i of translation.values.keys()) translation.values[i] -= this.origin[i % 3];
    if (translation.times.length > 0) node.setTranslation(translation.first as Vec3);
    if (rotation.times.length > 0) node.setRotation(rotation.first as Quat);
    if (scale.times.length > 0) node.setScale(scale.first as Vec3);
    for (const path of ['translation', 'rotation', 'scale'] as const) {
      if (motion[path].times.length > 0) this.channel(motion[path], path).setTargetNode(node);
    }
    const skipped = Math.max(translation.skipped, rotation.skipped);
    if (skipped > 0) {
      this.context.warn(`glTF cannot hold a pose that is invalid or repeats a time: ${skipped} of "${name}" left out`);
    }
    return node;
  }

  private camera(name: string, { lens, yfov }: CameraMotion): Camera {
    const usable = (amount: number | undefined, above = 0): number | undefined =>
      amount !== undefined && Math.fround(amount) > above && Number.isFinite(Math.fround(amount)) ? amount : undefined;
    const meters = (amount: number | undefined): number | undefined => amount && this.run.space.meters(amount);
    const near = usable(meters(lens.near)) ?? DEFAULT_LENS.nearMeters;
    const far = usable(meters(lens.far), near);
    const [height, aspect] = [usable(meters(lens.orthoHeight)), usable(lens.aspect)];
    const camera = this.document.createCamera(name).setZNear(near);
    if (height) {
      camera.setType('orthographic').setZFar(far ?? Math.max(2 * near, DEFAULT_LENS.orthographicFarMeters));
      return camera.setYMag(height / 2).setXMag((height / 2) * (aspect ?? 1));
    }
    if (yfov.varies) this.document.createExtension(AnimationPointer).zooms.set(this.channel(yfov, 'weights'), camera);
    // With no far plane, glTF means an infinite one.
    return camera
      .setYFov(yfov.first[0] ?? DEFAULT_LENS.yfov)
      .setAspectRatio(aspect ?? null)
      .setZFar(far as number);
  }

  private mesh(name: string, parts: MeshMessage[]): void {
    const { space, transforms } = this.run;
    const motion = transforms.get(name);
    const mesh = this.document.createMesh(name);
    for (const { positions, indices, material } of parts) {
      const vertices = new Float32Array(positions.length);
      for (let i = 0; i < positions.length; i += 3) {
        const point = space.point(positions.slice(i, i + 3) as Vec3);
        vertices.set(motion ? point : subtract(point, this.origin), i);
      }
      const corners = Uint32Array.from(indices ?? Array(positions.length / 3).keys());
      if (corners.length === 0 || !vertices.every(Number.isFinite)) continue;
      if (space.mirrors) for (let i = 0; i < corners.length; i += 3) corners.subarray(i + 1, i + 3).reverse();
      const primitive = this.document.createPrimitive().setAttribute('POSITION', this.accessor(vertices, 'VEC3'));
      mesh.addPrimitive(primitive.setIndices(this.accessor(corners, 'SCALAR')).setMaterial(this.material(material)));
    }
    if (mesh.listPrimitives().length === 0) {
      mesh.dispose();
      this.context.warn(`the mesh "${name}" has no triangle that glTF can hold, and was left out`);
      return;
    }
    const [{ blocksCamera, blocksSight }] = parts;
    const node = this.node(name, motion).setMesh(mesh);
    if (blocksCamera === false || blocksSight === false) node.setExtras({ blocksCamera, blocksSight });
  }

  private material(name: string | undefined): Material | null {
    if (name === undefined) return null;
    const material = this.materials.get(name) ?? this.document.createMaterial(name).setMetallicFactor(0);
    this.materials.set(name, material);
    return material;
  }

  private channel({ times, values, width }: Keys, path: GLTF.AnimationChannelTargetPath): AnimationChannel {
    const { document } = this;
    const sampler = document
      .createAnimationSampler()
      .setInput(this.accessor(Float32Array.from(times), 'SCALAR'))
      .setOutput(this.accessor(Float32Array.from(values), width === 1 ? 'SCALAR' : `VEC${width}`));
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetPath(path);
    const animation = document.getRoot().listAnimations()[0] ?? document.createAnimation(this.run.name);
    animation.addSampler(sampler).addChannel(channel);
    return channel;
  }

  private accessor(array: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>, type: GLTF.AccessorType): Accessor {
    const buffer = this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer();
    return this.document.createAccessor('', buffer).setType(type).setArray(array);
  }
}
