import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import * as z from 'zod';
import type { MenuItem, Menu as MenuModel } from '../../protocol/bridge';

const isMac = process.platform === 'darwin';

const itemSchema: z.ZodType<MenuItem> = z.object({
  id: z.string(),
  label: z.string(),
  shortcut: z.string().optional(),
  enabled: z.boolean(),
  checked: z.boolean().optional(),
  separated: z.boolean().optional(),
  items: z.lazy(() => z.array(itemSchema)).optional(),
});

export const menusSchema: z.ZodType<MenuModel[]> = z.array(z.object({ label: z.string(), items: z.array(itemSchema) }));

/** What only the desktop has, after the viewer's own items in the menu of that name. */
const NATIVE_ITEMS = new Map<string, MenuItemConstructorOptions[]>([
  ['File', [{ role: isMac ? 'close' : 'quit' }]],
  ['Edit', [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }]],
  ['Window', [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }]],
]);

/** Shows the viewer's list of actions as native menus. */
export function setMenus(window: BrowserWindow, menus: MenuModel[]): void {
  const toItems = ({
    id,
    label,
    shortcut,
    enabled,
    checked,
    separated,
    items,
  }: MenuItem): MenuItemConstructorOptions[] => [
    ...(separated ? [{ type: 'separator' as const }] : []),
    {
      id,
      // A lone ampersand would mark an access key.
      label: label.replaceAll('&', '&&'),
      enabled,
      ...(checked !== undefined && { type: 'checkbox', checked }),
      // The page handles the keys, since it knows when they are being typed into a field. On macOS a menu cannot
      // show a key without taking it, so plain keys are not shown there.
      accelerator: isMac && !shortcut?.includes('CmdOrCtrl') ? undefined : shortcut,
      registerAccelerator: false,
      ...(items ? { submenu: items.flatMap(toItems) } : { click: () => window.webContents.send('action', id) }),
    },
  ];
  const template = menus.map(({ label, items }): MenuItemConstructorOptions => {
    const native = NATIVE_ITEMS.get(label);
    return {
      label,
      submenu: [...items.flatMap(toItems), ...(native ? [{ type: 'separator' as const }, ...native] : [])],
    };
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}
