import { type ActionList, needsRun, submenu } from '../../kit/actions/action';
import { download, fileNameFor } from '../../kit/hub/files';
import { toggleIn } from '../../kit/hub/preferences';
import { type Mode, viewOf } from '../../kit/scene/debug-view';
import { everything } from '../../kit/scene/framing';
import { layerSwitches } from '../../kit/scene/layers';
import { renderLevel } from '../../kit/scene/level/level-picture';
import { momentOf } from '../../kit/scene/moment';
import {
  hiddenLayers,
  lensGuides,
  seesThrough,
  showsInset,
  showsLayer,
  TRAIL_CHOICES,
  TRAIL_MEASURES,
  trailMeasure,
  trailSeconds,
} from '../../kit/scene/settings';
import { paintPicture } from '../../kit/scene/use-picture';
import type { Session } from '../../kit/session/session';
import { tell } from '../../kit/ui/toasts';
import { paintCanvas } from '../../kit/ui/use-canvas';
import { composeView } from './paint';
import { turn } from './pointer';

const MODES: Record<Mode, string> = { orbit: 'Orbit', fly: 'Fly', follow: 'Follow' };
const TURN_RADIANS = Math.PI / 18;
const TURNS = { Left: [1, 0], Right: [-1, 0], Up: [0, 1], Down: [0, -1] };
/** Twice the size on screen, which is sharp in a bug report. */
const PICTURE_SCALE = 2;

function frameSelection(session: Session): void {
  if (!viewOf(session).frame(momentOf(session), session.selected))
    tell('There is nothing of it to frame at the cursor.');
}

async function copyPose(session: Session): Promise<void> {
  const { position, rotation, fovYDegrees, orthoHeight } = viewOf(session).debugCamera.eye;
  const { space } = session.timeline.model;
  const lens = orthoHeight ? { orthoHeight: orthoHeight * space.space.unitsPerMeter } : { fov: fovYDegrees };
  const pose = { position: space.toGamePoint(position), rotation: space.toGameCameraRotation(rotation), ...lens };
  await navigator.clipboard.writeText(
    JSON.stringify(pose, (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value)),
  );
  tell('Copied the debug camera’s pose, in the game’s own numbers.');
}

async function savePicture(session: Session): Promise<void> {
  const view = viewOf(session);
  const { width, height } = view.size;
  const canvas = document.createElement('canvas');
  const picture = composeView(session, view);
  const level = picture.level && (await renderLevel(picture.level, PICTURE_SCALE));
  paintCanvas(canvas, width, height, (context) => paintPicture(context, picture, level), PICTURE_SCALE);
  download(
    canvas.toDataURL('image/png'),
    fileNameFor(session, 'png', `-frame-${session.frame?.frame ?? session.playhead.index}`),
  );
}

const cameraActions: ActionList = (session) => {
  const view = session && viewOf(session);
  return needsRun(session, [
    ...(Object.keys(MODES) as Mode[]).map((mode, i) => ({
      id: `view-${mode}`,
      label: MODES[mode],
      shortcut: `${i + 1}`,
      checked: view?.mode === mode,
      run: () => view?.setMode(mode),
    })),
    { id: 'view-frame', label: 'Frame the selection', shortcut: 'F', separated: true, run: frameSelection },
    {
      id: 'view-all',
      label: 'Frame everything',
      shortcut: 'Shift+F',
      run: (shown) => view?.show(everything(momentOf(shown))),
    },
    { id: 'view-top', label: 'Top view', shortcut: '4', run: () => view?.lookFrom('top') },
    { id: 'view-side', label: 'Side view', shortcut: '5', run: () => view?.lookFrom('side') },
    { id: 'view-above', label: 'Perspective view', shortcut: '6', run: () => view?.lookFrom('above') },
    ...submenu(
      'Turn',
      Object.entries(TURNS).map(([way, [yaw, pitch]]) => ({
        id: `view-turn-${way}`,
        label: `Turn ${way.toLowerCase()}`,
        shortcut: `Alt+${way}`,
        run: (shown: Session) => turn(viewOf(shown), yaw * TURN_RADIANS, pitch * TURN_RADIANS),
      })),
    ),
    ...(['probe', 'measure'] as const).map((kind, i) => ({
      id: `view-${kind}`,
      label: ['Probe a surface', 'Measure'][i],
      shortcut: ['U', 'M'][i],
      separated: i === 0,
      checked: view?.tool.kind === kind,
      run: () => view?.setTool({ kind: view.tool.kind === kind ? 'select' : kind }),
    })),
    {
      id: 'view-clear',
      label: 'Put down the tool, or select nothing',
      shortcut: 'Escape',
      enabled: view?.tool.kind !== 'select' || session?.selected !== undefined,
      run(shown) {
        shown.select(view?.tool.kind === 'select' ? undefined : shown.selected);
        view?.setTool({ kind: 'select' });
      },
    },
    { id: 'view-copy', label: 'Copy the debug camera’s pose', shortcut: 'C', run: copyPose },
    { id: 'view-picture', label: 'Save a picture', run: savePicture },
  ]);
};

const settingActions: ActionList = () => [
  ...[
    { id: 'view-inset', label: 'Lens inset', shortcut: 'V', separated: true, setting: showsInset },
    { id: 'view-guides', label: 'Thirds and safe frame in the lens', setting: lensGuides },
    { id: 'view-through', label: 'See through what hides the camera', setting: seesThrough },
  ].map(({ setting, ...action }) => ({ ...action, checked: setting.get(), run: () => setting.set(!setting.get()) })),
  ...submenu('Trails', [
    ...TRAIL_CHOICES.map((seconds, i) => ({
      id: `trail-${seconds}`,
      label: `${seconds} s`,
      separated: i === 0,
      checked: trailSeconds.get() === seconds,
      run: () => trailSeconds.set(seconds),
    })),
    ...(['speed', 'cost'] as const).map((measure, i) => ({
      id: `trail-${measure}`,
      label: `Colour by ${TRAIL_MEASURES[measure]}`,
      separated: i === 0,
      checked: trailMeasure.get() === measure,
      run: () => trailMeasure.set(measure),
    })),
  ]),
  ...submenu(
    'Layers',
    layerSwitches().map(({ id, title }) => ({
      id: `layer-${id}`,
      label: title,
      checked: showsLayer(id),
      run: () => toggleIn(hiddenLayers, id),
    })),
  ),
];

export const debugViewActions: ActionList = (session) =>
  [cameraActions, settingActions].flatMap((list) =>
    list(session).map((action) => ({
      ...action,
      // The menus and the panels show what an action has changed.
      run: () => Promise.resolve(action.run()).finally(() => session?.changed()),
    })),
  );
