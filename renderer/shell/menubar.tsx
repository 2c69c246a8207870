import * as Radix from '@radix-ui/react-menubar';
import { type ReactNode, useEffect } from 'react';
import type { Bridge } from '../../protocol/bridge';
import type { Action } from '../actions/action';
import { currentMenus, perform, performById } from '../actions/menus';
import { showShortcut } from '../actions/shortcuts';
import { useHub } from '../hub/connection';
import { useCurrent } from '../session/current';
import { useUpdates } from '../session/hooks';

/** The menus of a browser tab. */
export function Menubar(): ReactNode {
  return (
    <Radix.Root className="menubar">
      {currentMenus().map(({ label }) => (
        <Radix.Menu key={label}>
          <Radix.Trigger>{label}</Radix.Trigger>
          <Radix.Portal>
            <Radix.Content
              className="menu"
              align="start"
              sideOffset={4}
              onCloseAutoFocus={(event) => event.preventDefault()}
            >
              <Items menu={label} />
            </Radix.Content>
          </Radix.Portal>
        </Radix.Menu>
      ))}
    </Radix.Root>
  );
}

/** It is mounted when its menu opens, and so reads the actions as they are then. */
function Items({ menu }: { menu: string }): ReactNode {
  return currentMenus()
    .find(({ label }) => label === menu)
    ?.actions.map((action) => <Item key={action.id} action={action} />);
}

function Item({ action }: { action: Action }): ReactNode {
  const { label, shortcut, enabled, checked, separated } = action;
  // After the menu has closed, so that a dialog can take the focus.
  const props = {
    className: 'menu-item',
    disabled: enabled === false,
    onSelect: () => setTimeout(() => perform(action)),
  };
  const content = (
    <>
      <span className="clip">{label}</span>
      {shortcut && <kbd aria-hidden>{showShortcut(shortcut)}</kbd>}
    </>
  );
  return (
    <>
      {separated && <Radix.Separator className="menu-separator" />}
      {checked === undefined ? (
        <Radix.Item {...props}>{content}</Radix.Item>
      ) : (
        <Radix.CheckboxItem {...props} checked={checked}>
          {content}
        </Radix.CheckboxItem>
      )}
    </>
  );
}

/** Keeps the desktop app's native menus the same as the actions. */
export function NativeMenus({ bridge }: { bridge: Bridge }): ReactNode {
  useHub();
  useUpdates(useCurrent().session, 250);
  const model = JSON.stringify(
    currentMenus().map(({ label, actions }) => ({
      label,
      items: actions.map((action) => ({ ...action, enabled: action.enabled !== false })),
    })),
  );
  useEffect(() => bridge.setMenus(JSON.parse(model)), [bridge, model]);
  useEffect(() => bridge.onAction(performById), [bridge]);
  return null;
}
