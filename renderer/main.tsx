import './no-eval';
import '@fontsource-variable/inter/wght.css';
import 'dockview-react/dist/styles/dockview.css';
import './kit/ui/tokens.css';
import './kit/ui/base.css';
import './kit/ui/overlays.css';
import './shell/shell.css';
import { createRoot } from 'react-dom/client';
import { watchBreakpoints } from './features/breakpoints/watch';
import { listenToDrops } from './features/files/drop';
import { connectToHub } from './kit/hub/connection';
import { followRuns } from './kit/session/sessions';
import { App } from './shell/app';
import { listenToKeys } from './shell/keyboard';

watchBreakpoints();
followRuns();
connectToHub();
listenToKeys();
listenToDrops();
// A canvas does not draw itself again when a font arrives.
document.fonts.load('11px "Inter Variable"').finally(() => {
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
});
