/** What the desktop app adds to the viewer. Files are named by the ids that the hub has given them. */
export interface Bridge {
  chooseFile(purpose: 'run' | 'level'): Promise<string | undefined>;
  /** Any number of runs, or one folder. */
  chooseFiles(kind: 'files' | 'folder'): Promise<string[]>;
  chooseSavePath(suggestedName: string): Promise<string | undefined>;
  droppedFile(file: File): Promise<string | undefined>;
  setMenus(menus: Menu[]): void;
  /** A menu item was chosen. It gives the function that stops listening. */
  onAction(listener: (id: string) => void): () => void;
}

export interface MenuItem {
  id: string;
  label: string;
  /** In Electron's spelling: `CmdOrCtrl+O`. */
  shortcut?: string;
  enabled: boolean;
  checked?: boolean;
  /** A line comes before it. */
  separated?: boolean;
  /** With these, it opens a submenu. */
  items?: MenuItem[];
}

export interface Menu {
  label: string;
  items: MenuItem[];
}
