import './no-eval';
import '@fontsource-variable/inter/wght.css';
import 'dockview-react/dist/styles/dockview.css';
import './ui/tokens.css';
import './ui/base.css';
import './ui/overlays.css';
import './shell/shell.css';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './actions/keyboard';
import { watchBreakpoints } from './breakpoints/watch';
import { listenToDrops } from './files/drop';
import { connectToHub } from './hub/connection';
import { followRuns } from './session/current';
import { App } from './shell/app';

watchBreakpoints();
followRuns();
connectToHub();
listenToKeys();
listenToDrops();
// A canvas does not draw itself again when a font arrives.
document.fonts.load('11px "Inter Variable"').finally(() => {
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
});
