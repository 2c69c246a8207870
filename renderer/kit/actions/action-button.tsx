import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/controls';
import { type Action, perform } from './action';
import { showShortcut } from './shortcuts';

interface Props {
  /** The list that holds the action. */
  from: Action[];
  id: string;
  icon: LucideIcon;
  /** In place of the action's own. */
  label?: string;
  showLabel?: boolean;
}

/** A button that does what a menu item does, and names its key. */
export function ActionButton({ from, id, icon, label, showLabel }: Props): ReactNode {
  const action = from.find((other) => other.id === id);
  if (!action) return null;
  return (
    <IconButton
      icon={icon}
      label={label ?? action.label}
      showLabel={showLabel}
      title={action.shortcut ? `${action.label} (${showShortcut(action.shortcut)})` : action.label}
      pressed={action.checked}
      disabled={action.enabled === false}
      onClick={() => perform(action)}
    />
  );
}
