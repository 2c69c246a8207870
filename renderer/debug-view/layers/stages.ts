import { lerp } from '../../../core/math/vector';
import { stageChanges } from '../../../core/timeline/stages';
import { arrow } from '../draw/figures';
import { Rank } from '../draw/pen';
import type { Layer } from '../moment';
import { lengthText } from '../units';

const ARROW_PIXELS = 3;
/** A step shorter than this on screen is named only when it, or its camera, is selected. */
const LABEL_PIXELS = 45;

/** Why the camera moved: an arrow for each stage, from where the stage before left it. */
export const stages: Layer = {
  id: 'stages',
  title: 'Stages',
  draw(pen, { timeline, index, frame, camera, space, color: colorOf, isSelected, shows }) {
    if (!frame?.stages || !camera || !shows('camera', camera.name)) return;
    const before = camera.cut
      ? undefined
      : timeline.frame(index - 1)?.cameras?.find(({ name }) => name === camera.name);
    for (const { name, moved, ...change } of stageChanges(frame, camera, before)) {
      const [from, to] = [space.point(change.from), space.point(change.to)];
      const pixels = space.meters(moved) / pen.view.meters(1, to);
      const selected = isSelected('stage', name);
      if (!(pixels > ARROW_PIXELS) && !selected) continue;
      const color = colorOf('stage', name);
      pen.handle = { thing: { kind: 'stage', name } };
      pen.lines(arrow(pen.view, from, to), { color, width: selected ? 2.5 : 1.25, alpha: 0.9 });
      if (selected || pixels > LABEL_PIXELS || isSelected('camera', camera.name))
        pen.label(
          lerp(from, to, 0.5),
          `${name} ${lengthText(space.meters(moved), space)}`,
          color,
          selected ? Rank.chosen : Rank.detail,
        );
    }
  },
};
