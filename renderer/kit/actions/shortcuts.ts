const isMac = navigator.platform.startsWith('Mac');

const KEY_NAMES = new Map([
  [' ', 'Space'],
  ['ArrowLeft', 'Left'],
  ['ArrowRight', 'Right'],
  ['ArrowUp', 'Up'],
  ['ArrowDown', 'Down'],
]);

const SIGN_KEYS: Record<string, string> = { BracketLeft: '[{', BracketRight: ']}', Period: '.>', Backslash: '\\|' };

/** A letter of another script counts as what a US keyboard has in its place. */
function latinKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (!/^[^\p{ASCII}]$/u.test(key)) return key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SIGN_KEYS[code]?.[Number(shiftKey)] ?? key;
}

/** A key press in Electron's spelling. Shift is left out of a sign, since layouts differ in which signs need it. */
export function shortcutOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = latinKey(event);
  const name = KEY_NAMES.get(key) ?? (key.length === 1 ? key.toUpperCase() : key);
  const isSign = /^[^A-Z]$/.test(name);
  const parts = [
    (isMac ? metaKey : ctrlKey) && 'CmdOrCtrl',
    altKey && !isSign && 'Alt',
    shiftKey && !isSign && 'Shift',
    name,
  ];
  return parts.filter(Boolean).join('+');
}

export function showShortcut(shortcut: string): string {
  return shortcut
    .replace('CmdOrCtrl+', isMac ? '⌘' : 'Ctrl+')
    .replace('Left', '←')
    .replace('Right', '→')
    .replace('Up', '↑')
    .replace('Down', '↓');
}
