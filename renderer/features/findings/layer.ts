import { add, scale } from '../../../core/math/vector';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { token } from '../../kit/ui/colors';

/** A marker stands this far above its place, clear of the camera that is drawn there. */
const STEM_PIXELS = 30;

/** A pin where each fault happened. It is named when it is selected, or the cursor is in it. */
export const findingPins: Layer = {
  id: 'findings',
  title: 'Findings',
  draw(pen, { findings: all, time, space, isSelected }) {
    for (const { id, rule, severity, position, start, end } of all) {
      if (!position) continue;
      const place = space.point(position);
      const head = add(place, scale(pen.view.up, pen.view.meters(STEM_PIXELS, place)));
      const selected = isSelected('finding', id);
      const current = selected || (start <= time && time <= end);
      // Mere information would crowd out the faults, so it shows only while it is current.
      if (severity === 'info' && !current) continue;
      const ink = { color: token(severity), alpha: current ? 1 : 0.8 };
      pen.handle = undefined;
      pen.line([place, head], { ...ink, alpha: 0.6 });
      pen.handle = { thing: { kind: 'finding', name: id }, time: start };
      pen.mark(head, 'alert', current ? 8 : 6.5, ink);
      if (selected) pen.mark(head, 'ring', 13, { ...ink, width: 1.5 });
      if (current) pen.label(head, rule, ink.color, Rank.chosen, 14);
    }
  },
};
