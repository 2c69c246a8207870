import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { app, BrowserWindow } from 'electron';

/** A driver that takes longer to answer is left to it: the viewer says if it gets no WebGL. */
const ANSWER_MS = 5000;

/** Whether a page is refused WebGL 2. It must be called before any other window is open. */
export async function lacksWebGl(): Promise<boolean> {
  const window = new BrowserWindow({ show: false, webPreferences: { sandbox: true } });
  const refused = window
    .loadURL('about:blank')
    .then(() => window.webContents.executeJavaScript("new OffscreenCanvas(1, 1).getContext('webgl2') === null"));
  const answer = await Promise.race([refused.catch(() => false), setTimeout(ANSWER_MS, false)]);
  // With no listener for this, Electron would quit.
  const closed = once(app, 'window-all-closed');
  window.destroy();
  await closed;
  return answer;
}
