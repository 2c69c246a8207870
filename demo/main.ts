import { connect } from 'camscope/agent';
import { startTour } from './debug/commands';
import { isFault } from './game/faults';
import { createGame } from './game/game';
import { newPilot, steer } from './game/pilot';
import { defaultSettings } from './game/settings';
import { showHud } from './page/hud';
import { watchKeys } from './page/keys';
import { createScreen } from './page/screen';
import tuning from './tuning.json';

const NOTICE_MS = 2000;
/** While the game is paused only an edit or a command changes the picture, so it is drawn this seldom. */
const PAUSED_DRAW_MS = 200;

const query = new URLSearchParams(location.search);
const url = new URL('/agent', location.href.replace(/^http/, 'ws'));
const token = query.get('token');
if (token) url.searchParams.set('token', token);
const fault = query.get('fault') ?? 'none';

const scope = connect({ name: 'demo', url: url.href });
scope.loadTuning(tuning);
const game = createGame(scope, { ...defaultSettings(), demo: { fault: isFault(fault) ? fault : 'none' } });
const draw = createScreen(document.querySelector('canvas') as HTMLCanvasElement, game);

if (!query.has('still')) game.pilot = newPilot();

let notice = isFault(fault) ? undefined : { text: `There is no fault "${fault}"`, untilMs: Number.POSITIVE_INFINITY };

const readKeys = watchKeys((code) => {
  if (code === 'KeyM') {
    scope.mark('That felt wrong');
    notice = { text: 'Marked', untilMs: performance.now() + NOTICE_MS };
  } else if (code === 'KeyT') startTour(game);
  else if (code === 'KeyR') download('demo.camscope', scope.flightRecording());
  else game.pilot = undefined;
});

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

let lastMs: number | undefined;
let nextDrawMs = 0;

function tick(nowMs: number): void {
  requestAnimationFrame(tick);
  const elapsedSeconds = lastMs === undefined ? 1 / 60 : (nowMs - lastMs) / 1000;
  lastMs = nowMs;
  scope.frame(game.stepFor(elapsedSeconds), (dt) => {
    game.update(dt, game.pilot ? steer(game.pilot, game.state, dt) : readKeys());
    nextDrawMs = 0;
  });
  if (nowMs < nextDrawMs) return;
  nextDrawMs = nowMs + PAUSED_DRAW_MS;
  showHud(game, {
    distance: draw(),
    connected: scope.connected,
    notice: notice && nowMs < notice.untilMs ? notice.text : undefined,
  });
}

requestAnimationFrame(tick);
