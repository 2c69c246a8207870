import { app, BrowserWindow, session } from 'electron';

/** The entry of an Electron that stands in for a browser in a replay: one hidden window, with no way into Node. */

const ORPHAN_CHECK_MS = 1000;

app.dock?.hide();
app.on('window-all-closed', () => app.quit());
const parent = process.ppid;
setInterval(() => process.ppid === parent || app.exit(), ORPHAN_CHECK_MS);

void app.whenReady().then(() => {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.on('will-download', (event) => event.preventDefault());
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, offscreen: true, backgroundThrottling: false },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window.loadURL('about:blank');
});
