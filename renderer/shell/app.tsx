import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { PlaytestsScreen } from '../features/playtests/screen';
import { useView } from '../features/playtests/view';
import { hasToken } from '../kit/hub/address';
import { useHub } from '../kit/hub/connection';
import { useCurrent } from '../kit/session/sessions';
import { Empty } from '../kit/ui/controls';
import { DialogHost } from '../kit/ui/dialog';
import { Toasts } from '../kit/ui/toasts';
import { Dock } from './dock';
import { Notices } from './notices';
import { StartScreen } from './start-screen';
import { TopBar } from './top-bar';

export function App(): ReactNode {
  const ready = useHub(({ state }) => state !== undefined);
  const lost = useHub(({ status }) => status === 'lost');
  const { session } = useCurrent();
  const playtests = useHub(useShallow(({ state }) => state?.playtests));
  const showsPlaytests = useView(({ isShown }) => isShown);
  const shown = session?.info.name ?? (showsPlaytests ? playtests?.name : undefined);
  useEffect(() => {
    document.title = shown === undefined ? 'Camscope' : `${shown} – Camscope`;
  }, [shown]);
  if (!ready) {
    const why = hasToken
      ? 'The hub has stopped, or this address is from an earlier one.'
      : 'This address has no token.';
    return (
      <div className="panel">{lost && <Empty>{why} Open the one that Camscope prints when it starts.</Empty>}</div>
    );
  }
  return (
    <div className="panel">
      <TopBar />
      <Notices />
      <main className="fill">
        <div className="cover" inert={!session}>
          <Dock />
        </div>
        {!session &&
          (playtests && showsPlaytests ? <PlaytestsScreen key={playtests.id} info={playtests} /> : <StartScreen />)}
      </main>
      <DialogHost />
      <Toasts />
    </div>
  );
}
