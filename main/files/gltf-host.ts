import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { GltfHost } from '../../core/import/gltf/container';
import { InputError } from '../../protocol/errors';
import { diskFile, inFile } from './disk-file';

/** Gives a glTF reader the files in the glTF's own folder, and no others. */
export function gltfHost(gltfPath: string): GltfHost {
  return {
    async openBeside(path) {
      try {
        const folder = await realpath(dirname(gltfPath));
        const real = await realpath(join(folder, path));
        const way = relative(folder, real);
        if (way.split(sep)[0] === '..' || isAbsolute(way))
          throw new InputError("it links to outside the glTF's folder");
        return await diskFile(real);
      } catch (error) {
        throw inFile(`its buffer ${JSON.stringify(path)}`, error);
      }
    },
    // A new one each time, since damaged data can leave a decoder unusable.
    loadDraco: async () => (await import('draco3dgltf')).default.createDecoderModule(),
  };
}
