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
import { InputError } from '../../../protocol/errors';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { counted } from '../../analysis/words/units';
import type { NodeExtras } from '../../import/gltf/extras';
import { entry } from '../../maps';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { length, subtract } from '../../math/vector';
import type { Source } from '../../source';
import type { ExportContext } from '../context';
import { leftOutText } from '../left-out';
import type { MeshVersion } from '../level-history';
import { type CameraMotion, isLength } from './camera';
import { Keys, type Motion } from './keys';
import { AnimationPointer } from './pointer';
import { GltfRun } from './run';

/** Within this, 32-bit positions keep a tenth of a millimetre. A run further out hangs from a node at its start. */
const FARTHEST_METERS = 1024;
/** For a camera that gave no lens. */
const DEFAULT_LENS = { yfov: 60 / DEGREES_PER_RADIAN, nearMeters: 0.1, orthographicFarMeters: 1000 };
const VIEW_NAME = 'active camera';

/** Writes a binary glTF: the level, and an animation of each camera, target and moving mesh. */
export async function* writeGlb(source: Source, context: ExportContext): AsyncGenerator<Uint8Array> {
  const builder = new Builder(await GltfRun.gather(source), context);
  yield await new WebIO().registerExtensions([AnimationPointer]).writeBinary(builder.build());
}

class Builder {
  private readonly document = new Document();
  private readonly materials = new Map<string, Material>();
  /** The shapes of one mesh share its keys. */
  private readonly samples = new Map<Keys, [times: Accessor, values: Accessor]>();
  private readonly origin: Vec3;
  private readonly root: Scene | Node;

  constructor(
    private readonly run: GltfRun,
    private readonly context: ExportContext,
  ) {
    const { document } = this;
    const scene = document.createScene(run.name);
    Object.assign(document.getRoot().setDefaultScene(scene).getAsset(), { extras: { camscope: run.extras() } });
    const tracks = [...run.cameras.values()].map(({ motion }) => motion.translation);
    const start = tracks.find(({ times }) => times.length > 0)?.first as Vec3;
    const far = start && length(start) > FARTHEST_METERS;
    this.origin = far ? (start.map(Math.round) as Vec3) : [0, 0, 0];
    const anchor = far ? document.createNode('origin').setTranslation(this.origin) : undefined;
    if (anchor) scene.addChild(anchor);
    this.root = anchor ?? scene;
  }

  build(): Document {
    const { run, context } = this;
    // It comes first, since viewers start with the first camera.
    if (run.cameras.size > 1 && run.view)
      this.node(VIEW_NAME, { role: 'view' }, run.view).setCamera(this.camera(VIEW_NAME, run.view));
    for (const [name, { motion }] of run.cameras)
      this.node(name, { camera: name }, motion).setCamera(this.camera(name, motion));
    for (const [name, { motion }] of run.targets) this.node(name, { target: name }, motion);
    const versions = run.level.versions(context.warn);
    const lastVersions = new Map(versions.map((version) => [version.mesh.name, version]));
    for (const version of versions) this.mesh(version, lastVersions.get(version.mesh.name) === version);
    if (this.root.listChildren().length === 0)
      throw new InputError('the run has no camera, target or mesh to put in a glTF');

    if (run.startTime) context.warn(`glTF times have 32 bits, so the animation counts from ${run.startTime} s`);
    for (const [name, count] of run.invalid) {
      context.warn(`glTF cannot hold an invalid pose: the animation of "${name}" skips ${counted(count, 'frame')}`);
    }
    if (run.leftOut.names().length > 0) context.warn(leftOutText(run.leftOut.names()));
    return this.document;
  }

  private node(name: string, camscope: NodeExtras, motion?: Motion, parent = this.root): Node {
    const node = this.document.createNode(name).setExtras({ camscope });
    parent.addChild(node);
    if (!motion) return node;
    const { translation, rotation, scale } = motion;
    if (translation.times.length > 0) node.setTranslation(subtract(translation.first as Vec3, this.origin));
    if (rotation.times.length > 0) node.setRotation(rotation.first as Quat);
    if (scale.times.length > 0) node.setScale(scale.first as Vec3);
    for (const path of ['translation', 'rotation', 'scale'] as const) {
      const keys = motion[path];
      if (motion.isSparse ? keys.varies : keys.times.length > 0) this.channel(keys, path).setTargetNode(node);
    }
    return node;
  }

  private camera(name: string, motion: CameraMotion): Camera {
    const { lens, yfov, xmag, ymag } = motion;
    const near = isLength(lens.near) ? lens.near : DEFAULT_LENS.nearMeters;
    const far = isLength(lens.far, near) ? lens.far : undefined;
    const camera = this.document.createCamera(name).setZNear(near);
    const isFlat = xmag.times.length > 0 && ymag.times.length > 0;
    for (const property of isFlat ? (['xmag', 'ymag'] as const) : (['yfov'] as const)) {
      if (!motion[property].varies) continue;
      this.document
        .createExtension(AnimationPointer)
        .zooms.set(this.channel(motion[property], 'weights'), { camera, property });
    }
    if (isFlat) {
      camera.setType('orthographic').setZFar(far ?? Math.max(2 * near, DEFAULT_LENS.orthographicFarMeters));
      return camera.setXMag(xmag.first[0]).setYMag(ymag.first[0]);
    }
    // With no far plane, glTF means an infinite one.
    return camera
      .setYFov(yfov.first[0] ?? DEFAULT_LENS.yfov)
      .setAspectRatio(isLength(lens.aspect) ? lens.aspect : null)
      .setZFar(far as number);
  }

  private mesh(version: MeshVersion, isLast: boolean): void {
    const { space, transforms } = this.run;
    const { name, parts } = version.mesh;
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
    const { from, until } = version;
    const parent = from > 0 || until !== undefined ? this.switchFor(version, isLast) : this.root;
    const node = this.node(name, { mesh: name, from, until }, motion, parent).setMesh(mesh);
    const [{ blocksCamera, blocksSight }] = parts;
    if (blocksCamera === false || blocksSight === false)
      node.setExtras({ ...node.getExtras(), blocksCamera, blocksSight });
  }

  /** Core glTF can hide a thing only by scaling it to nothing. With no animation playing, a mesh has its last shape. */
  private switchFor({ mesh, from, until }: MeshVersion, isLast: boolean): Node {
    const node = this.node(`${mesh.name} shown`, { role: 'switch' }).setScale(isLast ? [1, 1, 1] : [0, 0, 0]);
    const keys = new Keys(3);
    for (const [frame, size] of [
      [0, 0],
      [from, 1],
      [until ?? Number.NaN, 0],
    ])
      keys.add(this.run.keyTimes[frame], [size, size, size]);
    if (keys.times.length > 0) this.channel(keys, 'scale').setTargetNode(node).getSampler()?.setInterpolation('STEP');
    return node;
  }

  private channel(keys: Keys, path: GLTF.AnimationChannelTargetPath): AnimationChannel {
    const { document, origin } = this;
    const [times, values] = entry(this.samples, keys, () => [
      this.accessor(Float32Array.from(keys.times), 'SCALAR'),
      this.accessor(
        Float32Array.from(keys.values, (value, i) => (path === 'translation' ? value - origin[i % 3] : value)),
        keys.width === 1 ? 'SCALAR' : `VEC${keys.width}`,
      ),
    ]);
    const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetPath(path);
    const animation = document.getRoot().listAnimations()[0] ?? document.createAnimation(this.run.name);
    animation.addSampler(sampler).addChannel(channel);
    return channel;
  }

  private material(name: string | undefined): Material | null {
    if (name === undefined) return null;
    return entry(this.materials, name, () => this.document.createMaterial(name).setMetallicFactor(0));
  }

  private accessor(array: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>, type: GLTF.AccessorType): Accessor {
    const buffer = this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer();
    return this.document.createAccessor('', buffer).setType(type).setArray(array);
  }
}
