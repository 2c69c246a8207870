import type { RefCallback } from 'react';

const ITEMS = 'button:enabled, input:is([type=checkbox], [type=radio]), summary, [role=option], [role=switch]';

/** The ref of a long list. It becomes one stop of the Tab key, and ↑ and ↓ go through what is in it. */
export const oneTabStop: RefCallback<HTMLElement> = (list) => {
  if (!list) return;
  let stop: HTMLElement | undefined;
  const items = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>(ITEMS)];
  const mark = (): void => {
    const all = items();
    if (!stop || !all.includes(stop)) stop = all[0];
    for (const item of all) {
      const wanted = item === stop ? '0' : '-1';
      if (item.getAttribute('tabindex') !== wanted) item.setAttribute('tabindex', wanted);
    }
  };
  const onFocus = ({ target }: Event): void => {
    if ((target as HTMLElement).matches(ITEMS)) stop = target as HTMLElement;
    mark();
  };
  const onKey = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.altKey || event.target !== stop) return;
    event.preventDefault();
    const shown = items().filter((item) => item.checkVisibility());
    shown[shown.indexOf(stop) + by]?.focus();
  };
  const observer = new MutationObserver(mark);
  const listening = new AbortController();
  observer.observe(list, { childList: true, subtree: true });
  list.addEventListener('focusin', onFocus, listening);
  list.addEventListener('keydown', onKey, listening);
  mark();
  return () => {
    observer.disconnect();
    listening.abort();
  };
};
