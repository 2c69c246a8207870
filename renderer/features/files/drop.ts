import { openById, takeDropped } from '../../kit/hub/files';
import { complain } from '../../kit/ui/toasts';

const isLevel = (file: File): boolean => /\.(glb|gltf)$/i.test(file.name);

/** A dropped file opens. A glTF that is dropped together with another file is that file's level. */
export function listenToDrops(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') === true;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), true);
  addEventListener(
    'drop',
    (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]).catch(complain);
    },
    true,
  );
}

async function open(files: File[]): Promise<void> {
  const level = files.length > 1 ? files.find(isLevel) : undefined;
  const levelId = level && (await takeDropped(level));
  for (const file of files) if (file !== level) await openById(await takeDropped(file), { level: levelId });
}
