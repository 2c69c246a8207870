import type { ReactNode } from 'react';
import type { ActionList } from '../../kit/actions/action';
import { currentActions } from '../../kit/actions/menus';
import { showShortcut } from '../../kit/actions/shortcuts';
import { openDialog } from '../../kit/ui/dialog';
import { MessageLog } from '../../kit/ui/toasts';
import { ConnectHelp } from './connect-help';

const POINTER = [
  ['Timeline and plots: move the cursor', 'Drag'],
  ['Timeline and plots: mark a range', 'Shift+drag'],
  ['Timeline and plots: pan', 'Right drag'],
  ['Timeline: zoom', 'Wheel'],
  ['Plots: zoom', 'Ctrl+wheel'],
  ['Debug view: turn, pan, zoom', 'Drag, right drag, wheel'],
  ['Debug view, while it has the focus: fly', 'W A S D, Q E'],
  ['Debug view, while it has the focus: click in the middle', 'Enter'],
];

function Shortcuts(): ReactNode {
  const keys = currentActions().flatMap(({ label, shortcut }) => (shortcut ? [[label, showShortcut(shortcut)]] : []));
  return [...POINTER, ...keys].map(([label, key]) => (
    <div className="row" key={label}>
      <span className="grow">{label}</span>
      <kbd className="dim">{key}</kbd>
    </div>
  ));
}

export const helpActions: ActionList = () => [
  { id: 'connect-help', label: 'Connect a game…', run: () => openDialog('Connect a game', <ConnectHelp />) },
  { id: 'messages', label: 'Earlier messages…', run: () => openDialog('Earlier messages', <MessageLog />) },
  {
    id: 'shortcuts',
    label: 'Keys and gestures…',
    shortcut: '?',
    run: () => openDialog('Keys and gestures', <Shortcuts />),
  },
];
