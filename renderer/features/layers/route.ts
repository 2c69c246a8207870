import { allFinite } from '../../../core/math/vector';
import { seriesKey } from '../../../core/timeline/series';
import type { StoredPage, Timeline } from '../../../core/timeline/timeline';
import type { Vec3 } from '../../../protocol/frame';
import type { Layer } from '../../kit/scene/moment';
import { track } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** About how many points stand for the whole run. */
const POINTS = 1500;
/** About a page. From here on, one point stands for each. */
const MAX_PAGE_STRIDE = 64;
const PLACE = ['x', 'y', 'z'].map((axis) => seriesKey('view', '', axis));
const SPEED = seriesKey('view', '', 'speed');

const thinned = new WeakMap<StoredPage, { stride: number; lines: Vec3[][] }>();

/** For a page whose frames have not been read: the middle of where it goes. */
function roughLinesOf({ model }: Timeline, { layout, extremes, jumps }: StoredPage): Vec3[][] {
  const [x, y, z] = PLACE.map((key) => 2 * Number(layout.get(key))).map((at) => (extremes[at] + extremes[at + 1]) / 2);
  const point = model.space.point([x, y, z]);
  return jumps || !allFinite(point) ? [[], []] : [[point, point]];
}

/** A page's part of the route, from the last frame of the page before. A cut or a gap starts a new line. */
function linesOf(timeline: Timeline, page: StoredPage, stride: number): Vec3[][] {
  const known = thinned.get(page);
  if (known?.stride === stride) return known.lines;
  if (!page.detail || stride === MAX_PAGE_STRIDE) return roughLinesOf(timeline, page);
  const [first, last] = [Math.max(0, page.firstIndex - 1), page.firstIndex + page.times.length - 1];
  const speeds = timeline.values(SPEED, first, last);
  const lines: Vec3[][] = [];
  for (const [i, point] of track(timeline, 'view', '', first, last).entries()) {
    if (i === 0 || Number.isNaN(speeds[i])) lines.push([point]);
    else if (i % stride === 0 || !(speeds[i + 1] >= 0)) lines[lines.length - 1].push(point);
  }
  thinned.set(page, { stride, lines });
  return lines;
}

const routes = new WeakMap<Timeline, { key: string; lines: Vec3[][] }>();

/** The pages' lines, joined and thinned again, since a long run has more pages than points. It grows a stride at a time. */
function routeOf(timeline: Timeline, isSubject: boolean): Vec3[][] {
  const stride = 2 ** Math.ceil(Math.log2(Math.max(1, timeline.frameCount / POINTS)));
  const unread = stride < MAX_PAGE_STRIDE ? timeline.pages.filter((page) => !page.detail && !thinned.has(page)) : [];
  if (isSubject) for (const page of unread) timeline.column(page, PLACE[0]);
  const key = `${stride} ${Math.floor(timeline.frameCount / stride)} ${unread.length}`;
  const known = routes.get(timeline);
  if (known?.key === key) return known.lines;
  const joined: Vec3[][] = [];
  for (const page of timeline.pages) {
    for (const [i, line] of linesOf(timeline, page, Math.min(stride, MAX_PAGE_STRIDE)).entries()) {
      if (i === 0 && joined.length > 0) joined[joined.length - 1].push(...line.slice(1));
      else joined.push([...line]);
    }
  }
  const step = Math.ceil(joined.reduce((sum, line) => sum + line.length, 0) / (2 * POINTS));
  const lines = joined
    .filter((line) => line.length > 0)
    .map((line) => line.filter((_, i) => i % step === 0 || i === line.length - 1));
  routes.set(timeline, { key, lines });
  return lines;
}

/** Everywhere that the active camera goes, before the cursor and after it. */
export const route: Layer = {
  id: 'route',
  title: 'Whole route',
  draw(pen, { timeline }) {
    // Where there is a target the route is background. In a bare pose log it is the subject.
    const isSubject = timeline.history.names('target').length === 0;
    pen.lines(routeOf(timeline, isSubject), { color: token('text-dim'), alpha: isSubject ? 0.5 : 0.16 });
  },
};
