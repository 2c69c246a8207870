import * as Radix from '@radix-ui/react-menubar';
import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode, useEffect } from 'react';
import type { Bridge, Menu, MenuItem } from '../../protocol/bridge';
import { currentMenus, performById } from '../kit/actions/menus';
import { showShortcut } from '../kit/actions/shortcuts';
import { useHub } from '../kit/hub/connection';
import { useUpdates } from '../kit/session/hooks';
import { useCurrent } from '../kit/session/sessions';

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
              collisionPadding={6}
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
    ?.items.map(toElement);
}

function toElement(item: MenuItem): ReactNode {
  return (
    <Fragment key={item.id}>
      {item.separated && <Radix.Separator className="menu-separator" />}
      {item.items ? <Submenu label={item.label} items={item.items} /> : <Item {...item} />}
    </Fragment>
  );
}

function Submenu({ label, items }: Menu): ReactNode {
  return (
    <Radix.Sub>
      <Radix.SubTrigger className="menu-item">
        <span className="clip">{label}</span>
        <ChevronRight size={13} aria-hidden />
      </Radix.SubTrigger>
      <Radix.Portal>
        <Radix.SubContent className="menu" alignOffset={-5} collisionPadding={6}>
          {items.map(toElement)}
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  );
}

function Item({ id, label, shortcut, enabled, checked }: MenuItem): ReactNode {
  const props = {
    className: 'menu-item',
    disabled: !enabled,
    // After the menu has closed, so that a dialog can take the focus.
    onSelect: () => setTimeout(() => performById(id)),
    children: (
      <>
        <span className="clip">{label}</span>
        {shortcut && <kbd aria-hidden>{showShortcut(shortcut)}</kbd>}
      </>
    ),
  };
  return checked === undefined ? <Radix.Item {...props} /> : <Radix.CheckboxItem {...props} checked={checked} />;
}

/** Keeps the desktop app's native menus the same as the actions. */
export function NativeMenus({ bridge }: { bridge: Bridge }): ReactNode {
  useHub();
  useUpdates(useCurrent().session, 250);
  const model = JSON.stringify(currentMenus());
  useEffect(() => bridge.setMenus(JSON.parse(model)), [bridge, model]);
  useEffect(() => bridge.onAction(performById), [bridge]);
  return null;
}
