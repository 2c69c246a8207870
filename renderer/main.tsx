import './no-eval';
import '@fontsource-variable/inter/wght.css';
import 'dockview-react/dist/styles/dockview.css';
import './kit/ui/tokens.css';
import './kit/ui/base.css';
import './kit/ui/overlays.css';
import './shell/shell.css';
import { createRoot } from 'react-dom/client';
import { fromFeatures, installFeatures } from './kit/features';
import { connectToHub } from './kit/hub/connection';
import { restoreMemories } from './kit/session/memory';
import { followRuns, sessionEvents } from './kit/session/sessions';
import { App } from './shell/app';
import { FEATURES } from './shell/features';
import { listenToKeys } from './shell/keyboard';
import { windowActions } from './shell/layout';

installFeatures([{ actions: { Window: windowActions } }, ...FEATURES]);
restoreMemories();
for (const watch of fromFeatures('watch')) sessionEvents.on('open', watch);
for (const start of fromFeatures('start')) start();
followRuns();
connectToHub();
listenToKeys();
// A canvas does not draw itself again when a font arrives.
document.fonts.load('11px "Inter Variable"').finally(() => {
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
});
