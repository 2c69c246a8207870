import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type BrowserWindow, dialog, type FileFilter, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import * as z from 'zod';
import { OPEN_EXTENSIONS } from '../files/open';
import { saveFormatOf } from '../files/save';
import { StoredJson } from '../files/stored';

const STORED_VERSION = 1;
const storedSchema = z.object({ folder: z.string().optional() });

const ALL_FILES: FileFilter = { name: 'All files', extensions: ['*'] };
const RUNS = [{ name: 'Recordings and camera logs', extensions: OPEN_EXTENSIONS }, ALL_FILES];
const OPENED: Record<'run' | 'level' | 'files' | 'folder', OpenDialogOptions> = {
  run: { filters: RUNS, properties: ['openFile'] },
  level: { filters: [{ name: 'glTF levels', extensions: ['glb', 'gltf'] }, ALL_FILES], properties: ['openFile'] },
  files: { filters: RUNS, properties: ['openFile', 'multiSelections'] },
  folder: { title: 'Open a folder of playtests', properties: ['openDirectory'] },
};

/**
 * The native Open and Save dialogs. Each starts in the folder of the last file that was chosen, also after a restart.
 * Since Electron 43, one that is given no folder starts in Downloads.
 */
export class Dialogs {
  private readonly stored: StoredJson<z.infer<typeof storedSchema>>;

  constructor(
    private readonly window: BrowserWindow,
    storedPath: string,
    onAlert: (text: string) => void,
  ) {
    this.stored = new StoredJson(storedPath, STORED_VERSION, storedSchema, onAlert);
    // A picture is a download. Electron's own dialog for one has the picture's whole data URL for its title.
    window.webContents.session.on('will-download', (_event, item) => {
      item.setSaveDialogOptions(this.saveOptions(join(this.folder(), item.getFilename())));
      item.once('done', (_done, state) => {
        if (state === 'completed') void this.remember(item.getSavePath());
        else if (state === 'interrupted') onAlert(`${item.getSavePath() || item.getFilename()} could not be written`);
      });
    });
  }

  async open(purpose: keyof typeof OPENED): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.window, { defaultPath: this.folder(), ...OPENED[purpose] });
    if (filePaths[0]) await this.remember(filePaths[0]);
    return filePaths;
  }

  async save(suggestedName: string): Promise<string | undefined> {
    for (let offered = join(this.folder(), basename(suggestedName)); ; ) {
      const { canceled, filePath } = await dialog.showSaveDialog(this.window, this.saveOptions(offered));
      if (canceled || !filePath) return undefined;
      await this.remember(filePath);
      offered = withFormat(filePath, saveFormatOf(suggestedName));
      // The dialog has only asked about replacing the name that was typed.
      if (offered === filePath || !existsSync(offered)) return offered;
    }
  }

  /** The next dialog starts beside this file. */
  remember(path: string): Promise<void> {
    this.stored.change((stored) => {
      stored.folder = dirname(path);
    });
    return this.stored.save();
  }

  /** At first, and when the last one is gone, it is the folder that the app was started in. */
  private folder(): string {
    const { folder } = this.stored.value;
    return folder !== undefined && existsSync(folder) ? folder : process.cwd();
  }

  private saveOptions(defaultPath: string): SaveDialogOptions {
    const extension = extname(defaultPath).slice(1);
    return {
      title: 'Save',
      defaultPath,
      filters: [{ name: `.${extension} files`, extensions: [extension] }, ALL_FILES],
      // Linux replaces a file without asking, unless it is told to ask.
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    };
  }
}

/**
 * A file's name decides its format, and a dialog adds at most the last part of `.trace.json` to a typed name. This
 * completes it. A name that asks for another format is left as it is.
 */
function withFormat(path: string, format: string | undefined): string {
  const typed = saveFormatOf(path);
  if (format === undefined || typed === format) return path;
  const last = extname(`name.${format}`);
  if (path.toLowerCase().endsWith(last)) return `${path.slice(0, -last.length)}.${format}`;
  return typed === undefined ? `${path}.${format}` : path;
}
