import { distance, lerp } from '../../../core/math/vector';
import { stageEffects } from '../../../core/timeline/stage-effects';
import { cameraNamed, followsBreak } from '../../../protocol/frame';
import { arrow } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { lengthText } from '../../kit/scene/units';

const ARROW_PIXELS = 3;
/** A step shorter than this on screen is named only when it, or its camera, is selected. */
const LABEL_PIXELS = 45;

/** Why the camera moved: an arrow for each stage, from where the stage before left it, and any large effect in words. */
export const stages: Layer = {
  id: 'stages',
  title: 'Stages',
  draw(pen, { timeline, index, frame, camera, space, color: colorOf, isSelected, shows }) {
    if (!frame?.stages || !camera || !shows('camera', camera.name)) return;
    const before = camera.cut || followsBreak(frame) ? undefined : timeline.frame(index - 1);
    const effects = stageEffects(frame.stages, before?.stages, camera.name);
    const own = frame.stages.filter((stage) => stage.camera === camera.name);
    const start = cameraNamed(before, camera.name) ?? own[0];
    for (const [i, { name, position }] of own.entries()) {
      const [from, to] = [space.point((own[i - 1] ?? start).position), space.point(position)];
      const movedMeters = space.meters(effects[i].moved);
      const [pixels, movedPixels] = [distance(from, to), movedMeters].map((meters) => meters / pen.view.meters(1, to));
      const selected = isSelected('stage', name);
      const color = colorOf('stage', name);
      pen.handle = { thing: { kind: 'stage', name } };
      if (pixels > ARROW_PIXELS || selected) {
        pen.lines(arrow(pen.view, from, to), { color, width: selected ? 2.5 : 1.25, alpha: 0.9 });
      }
      if (selected || movedPixels > LABEL_PIXELS) {
        pen.label(lerp(from, to, 0.5), `${name} moved it ${lengthText(movedMeters, space)}`, color, Rank.chosen);
      } else if (pixels > (isSelected('camera', camera.name) ? ARROW_PIXELS : LABEL_PIXELS)) {
        pen.label(lerp(from, to, 0.5), name, color, Rank.detail);
      }
    }
  },
};
