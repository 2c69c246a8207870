import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../protocol/bridge';

/** Electron 29 moved a file's path from the file to `webUtils`. */
function pathOf(file: File): string {
  return webUtils ? webUtils.getPathForFile(file) : (file as File & { path: string }).path;
}

const bridge: Bridge = {
  chooseFile: (purpose) => ipcRenderer.invoke('choose-file', purpose),
  chooseFiles: (kind) => ipcRenderer.invoke('choose-files', kind),
  chooseSavePath: (suggestedName) => ipcRenderer.invoke('choose-save-path', suggestedName),
  // The page cannot make a file that has a path, so this opens only what the user dropped.
  droppedFile: (file) => ipcRenderer.invoke('dropped-file', file instanceof File ? pathOf(file) : ''),
  setMenus: (menus) => void ipcRenderer.invoke('set-menus', menus),
  onAction(listener) {
    const relay = (_event: unknown, id: string): void => listener(id);
    ipcRenderer.on('action', relay);
    return () => ipcRenderer.off('action', relay);
  },
};

contextBridge.exposeInMainWorld('camscope', bridge);
