import { type AnimationChannel, type Camera, Extension, type WriterContext } from '@gltf-transform/core';

/** glTF itself animates only nodes. A zoom needs this extension, which the library lacks. */
export class AnimationPointer extends Extension {
  static override readonly EXTENSION_NAME = 'KHR_animation_pointer';
  override readonly extensionName = AnimationPointer.EXTENSION_NAME;
  readonly zooms = new Map<AnimationChannel, { camera: Camera; property: string }>();

  read(): this {
    return this;
  }

  write({ jsonDoc, cameraIndexMap }: WriterContext): this {
    for (const [index, channel] of this.document.getRoot().listAnimations()[0].listChannels().entries()) {
      const zoom = this.zooms.get(channel);
      if (!zoom) continue;
      const pointer = `/cameras/${cameraIndexMap.get(zoom.camera)}/${zoom.camera.getType()}/${zoom.property}`;
      const target = { path: 'pointer', extensions: { [this.extensionName]: { pointer } } };
      Object.assign(jsonDoc.json.animations?.[0].channels[index] ?? {}, { target });
    }
    return this;
  }
}
