import { useRerender } from '../ui/use-rerender';
import { useSession } from './hooks';
import type { Session } from './session';

/** One of something for each run. It is made when it is first needed, and goes when the run's session does. */
export function perRun<T>(key: string, create: (session: Session) => T): (session: Session) => T {
  return (session) => session.memory.part(key, () => create(session));
}

/** One of something for each game, which outlasts its restarts. With `save`, it outlasts a reload of the page too. */
export function perGame<T, Saved = never>(
  key: string,
  create: (saved?: Saved) => T,
  save?: (value: T) => Saved,
): (session: Session) => T {
  return (session) => session.gameMemory.part(key, create, save);
}

/** React's `useState` for plain data that must outlast its panel, such as what a list is searched for. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const render = useRerender();
  const kept = useSession().gameMemory.part(
    key,
    (saved?: T) => ({ value: saved ?? initial }),
    ({ value }) => value,
  );
  const set = (value: T): void => {
    kept.value = value;
    render();
  };
  return [kept.value, set];
}
