import { type RefObject, useEffect } from 'react';

/** Where the keyboard's focus goes among the panels. */

export function panelElement(id: string): HTMLElement | null {
  return document.querySelector(`[data-panel="${id}"]`);
}

/** A panel that is mostly a picture or a list takes the focus there. From any other, Tab leads to its first control. */
export function focusPanel(panel: HTMLElement | null | undefined): void {
  (
    panel?.querySelector<HTMLElement>('canvas[tabindex], :is([role=option], [data-row])[tabindex="0"]') ?? panel
  )?.focus();
}

export function focusNextPanel(direction: 1 | -1): void {
  const panels = [...document.querySelectorAll<HTMLElement>('[data-panel]')].filter((panel) =>
    panel.checkVisibility({ checkVisibilityCSS: true }),
  );
  const at = panels.findIndex((panel) => panel.contains(document.activeElement));
  focusPanel(panels.at(at < 0 ? Math.min(0, direction) : (at + direction) % panels.length));
}

/**
 * A game that reloads is a new run, whose panels are made afresh. The panel holds the focus meanwhile, and hands it
 * to the field of the same name as soon as there is one.
 */
export function useKeptFocus(ref: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const panel = ref.current;
    if (!panel) return;
    let last: Element | undefined;
    const observer = new MutationObserver(() => {
      if (!last || last.isConnected) return;
      if (document.activeElement === document.body) panel.focus();
      // The demo's frame can take the focus without an event here.
      if (document.activeElement !== panel || !last.ariaLabel) return;
      const namesakes = panel.querySelectorAll<HTMLElement>(`input[aria-label="${CSS.escape(last.ariaLabel)}"]`);
      [...namesakes].find((input) => input.getAttribute('type') === last?.getAttribute('type'))?.focus();
    });
    const onFocus = ({ target }: Event): void => {
      if (target === panel && last?.isConnected === false) return;
      last =
        target instanceof Element && target === document.activeElement && panel.contains(target) ? target : undefined;
      if (last) observer.observe(panel, { childList: true, subtree: true });
      else observer.disconnect();
    };
    const listening = new AbortController();
    for (const type of ['focusin', 'pointerdown'])
      document.addEventListener(type, onFocus, { signal: listening.signal });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [ref]);
}
