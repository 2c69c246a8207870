import { Document, type GLTF, type Node, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';

/** Builds small glTF files for tests. */
export class TestGltf {
  readonly document = new Document();
  readonly scene = this.document.createScene();
  private readonly buffer = this.document.createBuffer();

  accessor(
    type: GLTF.AccessorType,
    numbers: number[],
    Kind: Float32ArrayConstructor | Uint32ArrayConstructor = Float32Array,
  ) {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(new Kind(numbers));
  }

  node(name: string, parent?: Node) {
    const node = this.document.createNode(name);
    (parent ?? this.scene).addChild(node);
    return node;
  }

  camera(name: string, parent?: Node) {
    return this.node(name, parent).setCamera(
      this.document
        .createCamera()
        .setYFov(Math.PI / 4)
        .setAspectRatio(2),
    );
  }

  mesh(name: string, positions: number[], parent?: Node) {
    const primitive = this.document.createPrimitive().setAttribute('POSITION', this.accessor('VEC3', positions));
    primitive.setIndices(this.accessor('SCALAR', [...Array(positions.length / 3).keys()], Uint32Array));
    primitive.setMaterial(this.document.createMaterial('stone'));
    return this.node(name, parent).setMesh(this.document.createMesh().addPrimitive(primitive));
  }

  animate(
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    mode: GLTF.AnimationSamplerInterpolation,
    times: number[],
    values: number[],
    take = 'take',
  ) {
    const { document } = this;
    const output = this.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', values);
    const sampler = document
      .createAnimationSampler()
      .setInput(this.accessor('SCALAR', times))
      .setOutput(output)
      .setInterpolation(mode);
    const animation =
      document
        .getRoot()
        .listAnimations()
        .find((one) => one.getName() === take) ?? document.createAnimation(take);
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
  }

  glb() {
    return new NodeIO().writeBinary(this.document);
  }

  async dracoGlb() {
    this.document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
    return io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() }).writeBinary(this.document);
  }

  /** The JSON form, with its buffer inside it. */
  async json() {
    const { json, resources } = await new NodeIO().writeJSON(this.document);
    const [bytes] = Object.values(resources);
    const uri = `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
    return { json: JSON.parse(JSON.stringify({ ...json, buffers: [{ uri, byteLength: bytes.length }] })), bytes };
  }
}

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, -2];

/** A camera on a turning, rising and growing rig, with each kind of interpolation, and a wall. */
export function craneShot() {
  const gltf = new TestGltf();
  const base = gltf.node('base');
  const arm = gltf.node('arm', base).setTranslation([0, 1, 0]);
  const camera = gltf.camera('lens', arm).setRotation([0.6, 0, 0, 0.8]);
  gltf.animate(base, 'rotation', 'LINEAR', [0, 1, 2], [0, 0, 0, 1, 0, -0.6, 0, -0.8, 0, 1, 0, 0]);
  gltf.animate(base, 'scale', 'LINEAR', [0.5, 2], [1, 1, 1, 2, 2, 2]);
  gltf.animate(arm, 'translation', 'CUBICSPLINE', [0, 2], [0, 0, 0, 0, 1, 0, 3, 0, 1, -1, 2, 0, 4, 5, 6, 0, 0, 0]);
  const still = [0, 0, 0, 0];
  gltf.animate(
    arm,
    'rotation',
    'CUBICSPLINE',
    [0, 2],
    [...still, 0, 0, 0, 1, 0.5, 0, 0, 0, ...still, 0, 0, 0.6, 0.8, ...still],
  );
  gltf.animate(camera, 'translation', 'STEP', [0, 1.5], [0, 0, 4, 0, 0, 8]);
  gltf.mesh('wall', TRIANGLE).setTranslation([10, 0, 0]);
  return gltf;
}
