import { watchGui } from 'camscope/agent/gui';
import { useTuning } from 'camscope/react';
import { applyTuning } from 'camscope/tuning';
import { GUI as DatGui } from 'dat.gui';
import LilGui from 'lil-gui';
import { createElement, StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Pane } from 'tweakpane';
import { createYard } from '../../../examples/yard';

/** A game whose camera is placed by React props and by three panels. */
const { renderer, scene, camera, hero } = createYard();
const rig = { distance: 0, first: 0, offset: [0, 0, 0] };
const heard = [];
const settings = {
  lil: { lift: 1, side: 'left', tint: 0xff0000 },
  dat: { push: 1, gear: 2 },
  pane: { slide: 1, at: { x: 0, y: 0 }, fps: 60 },
};
if (window.saved) applyTuning(window.saved, { gui: { Camera: settings.lil } });

function Rig() {
  const { distance, offset, label } = useTuning(
    'rig',
    { distance: 8, offset: [0, 0, 0], label: 'text' },
    { distance: { min: 2, max: 20 } },
  );
  // Many props count only when a component mounts.
  const [first] = useState(distance);
  useEffect(() => void Object.assign(rig, { distance, first, offset }));
  return createElement('output', null, `${label} ${distance}`);
}
createRoot(document.body.appendChild(document.createElement('p'))).render(
  createElement(StrictMode, null, createElement(Rig)),
);

const container = () =>
  Object.assign(document.body.insertBefore(document.createElement('div'), renderer.domElement), {
    style: 'width: 240px',
  });
const lil = new LilGui({ container: container() });
const folder = lil.addFolder('Camera');
folder.add(settings.lil, 'lift', 0, 5, 0.5).onChange((value) => heard.push(`lil ${value}`));
folder.addColor(settings.lil, 'tint');
const dat = new DatGui({ autoPlace: false });
container().append(dat.domElement);
dat
  .add(settings.dat, 'push')
  .min(0)
  .max(4)
  .onFinishChange((value) => heard.push(`dat ${value}`));
dat.add(settings.dat, 'gear', [1, 2, 3]);
const pane = new Pane({ container: container() });
pane
  .addBinding(settings.pane, 'slide', { min: -3, max: 3, step: 0.25 })
  .on('change', ({ value }) => heard.push(`pane ${value}`));
pane.addFolder({ title: 'More' }).addBinding(settings.pane, 'at');
pane.addBinding(settings.pane, 'fps', { readonly: true });
if (window.camscope) for (const gui of [lil, dat, pane]) watchGui(window.camscope, gui);
folder.add(settings.lil, 'side', ['left', 'right']);

renderer.setSize(120, 80);
renderer.setAnimationLoop(() => {
  camera.position.set(
    settings.pane.slide + rig.offset[0],
    2 + settings.lil.lift,
    rig.distance + rig.first / 100 + settings.dat.push,
  );
  camera.lookAt(hero.position);
  renderer.render(scene, camera);
});
Object.assign(window, { settings, heard, rig });
