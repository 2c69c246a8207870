import { type RefObject, useEffect, useRef } from 'react';

const COMMIT = 'commit-typing';

/** What is being typed counts before any action does, whether that comes from a key or a native menu. */
export function commitTyping(): void {
  document.activeElement?.dispatchEvent(new Event(COMMIT));
}

/** For a field that holds what is typed until Enter. It gives the field's ref. */
export function useTyping(commit: () => void): RefObject<HTMLInputElement | null> {
  const ref = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const field = ref.current;
    field?.addEventListener(COMMIT, commit);
    return () => field?.removeEventListener(COMMIT, commit);
  });
  return ref;
}
