import { openById, takeDropped } from '../../kit/hub/files';
import { checkDropped, type Dropped } from '../../kit/hub/playtests';
import { complain } from '../../kit/ui/toasts';

const isLevel = (file: File): boolean => /\.(glb|gltf)$/i.test(file.name);

/** A dropped file opens as a run, and several files or a folder as playtests. A glTF that is dropped with them is their level. */
export function listenToDrops(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') === true;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), true);
  addEventListener(
    'drop',
    (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
      open(items.map((item) => ({ file: item.getAsFile() as File, entry: item.webkitGetAsEntry() }))).catch(complain);
    },
    true,
  );
}

async function open(dropped: Dropped[]): Promise<void> {
  const level = dropped.length > 1 ? dropped.find(({ file }) => isLevel(file)) : undefined;
  const levelId = level && (await takeDropped(level.file));
  const runs = dropped.filter((each) => each !== level);
  if (runs.length > 1 || runs[0]?.entry?.isDirectory) await checkDropped(runs, levelId);
  else if (runs.length === 1) await openById(await takeDropped(runs[0].file), { level: levelId });
}
