import { type BrowserWindow, type KeyboardEvent, Menu, type MenuItemConstructorOptions } from 'electron';
import * as z from 'zod';
import type { MenuItem, Menu as MenuModel } from '../../protocol/bridge';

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

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

/** On macOS a text field has these keys only through menu items with these roles. Elsewhere it takes them itself. */
const TEXT_UNDO: MenuItemConstructorOptions[] = [
  { role: 'undo', label: 'Undo typing', accelerator: 'CmdOrCtrl+Z' },
  { role: 'redo', label: 'Redo typing', accelerator: 'CmdOrCtrl+Shift+Z' },
];

/** What only the desktop has, after the viewer's own items in the menu of that name. */
function nativeItems(menu: string, isMac: boolean): MenuItemConstructorOptions[] {
  if (menu === 'File') return [{ role: isMac ? 'close' : 'quit' }];
  if (menu === 'Edit')
    return [...(isMac ? TEXT_UNDO : []), { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];
  if (menu === 'Window')
    return [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }];
  return [];
}

/**
 * Shows the viewer's list of actions as native menus. The page handles their keys, since it knows when they are being
 * typed into a field, and the menus only show them. macOS has no such thing as a key that is only shown: whatever the
 * page leaves alone goes on to the menu item that has it.
 */
export function setMenus(window: BrowserWindow, menus: MenuModel[]): void {
  const isMac = process.platform === 'darwin';
  const isShown = (shortcut: string): boolean =>
    !isMac || (shortcut.includes('CmdOrCtrl') && !TEXT_UNDO.some(({ accelerator }) => accelerator === shortcut));
  // Choosing an item by the arrow keys counts as an accelerator too, but has no Command key down.
  const pageDeclined = ({ triggeredByAccelerator, metaKey }: KeyboardEvent): boolean =>
    Boolean(isMac && triggeredByAccelerator && metaKey && window.isFocused());

  const toItems = ({
    id,
    label,
    shortcut,
    enabled,
    checked,
    separated,
    items,
  }: MenuItem): MenuItemConstructorOptions[] => [
    ...(separated ? [SEPARATOR] : []),
    {
      id,
      // A lone ampersand would mark an access key.
      label: label.replaceAll('&', '&&'),
      enabled,
      ...(checked !== undefined && { type: 'checkbox', checked }),
      accelerator: shortcut !== undefined && isShown(shortcut) ? shortcut : undefined,
      registerAccelerator: false,
      ...(items
        ? { submenu: items.flatMap(toItems) }
        : { click: (_item, _window, event) => pageDeclined(event) || window.webContents.send('action', id) }),
    },
  ];
  const template = menus.map(({ label, items }): MenuItemConstructorOptions => {
    const native = nativeItems(label, isMac);
    return { label, submenu: [...items.flatMap(toItems), ...(native.length > 0 ? [SEPARATOR, ...native] : [])] };
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}
