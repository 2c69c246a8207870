import { counted } from '../analysis/words/units';
import { sum } from '../math/statistics';
import { drawMap, HEATS, heatText, type MapDrawing, NUMBER, NUMBERED } from '../playtests/drawing';
import type { HotSpot } from '../playtests/hot-spots';
import { spotWords, type TroubleMap } from '../playtests/trouble-map';
import { timeText } from '../playtests/words';
import { type Batch, fileCount, type MergedProblem } from './batch';
import { anchorOf, whenOf } from './html-problem';
import { type Markup, markup, prose } from './markup';
import { countsAgainst } from './verdict';

/** Of each hot spot that has a number. */
const MOMENTS_LISTED = 20;
/** Pixels: the most room that a map takes. */
const MAP = { width: 806, height: 560 };

const spotAnchor = (map: number, spot: number): string => `level-${map + 1}-spot-${spot + 1}`;

/** Nothing, if no level has a hot spot. */
export function mapsSection(maps: TroubleMap[], batch: Batch): Markup | undefined {
  if (maps.every(({ spots }) => spots.length === 0)) return undefined;
  const heats = HEATS.map((_, heat) => markup`<b class="heat-${heat}"></b>${heatText(heat)}`);
  return markup`<h2>Where the camera fails</h2>
<p class="heats quiet">Faults for each second spent there:${heats}<b class="visited"></b>visited, with none</p>
${maps.map((map, index) => levelSection(map, index, batch))}`;
}

function levelSection(map: TroubleMap, index: number, batch: Batch): Markup {
  const { name, level, layout, spots, seconds } = map;
  const played = `${timeText(seconds)} of play${fileCount(batch) > 1 ? `, in ${counted(level.runs.size, 'run')}` : ''}`;
  const title = markup`<h3>${name}</h3> <span class="quiet">${played} · ${counted(spots.length, 'hot spot')}</span>`;
  if (spots.length === 0) return markup`<section class="level">${title}</section>\n`;
  const drawing = drawMap(layout, spots, level.space);
  const floors = drawing.floors.map((_, floor) => floorFigure(drawing, floor, map, index)).reverse();
  const rows = spots.slice(0, NUMBERED).map((spot, i) => spotRow(spot, i, map, index, batch));
  return markup`<section class="level">${title}${ownProblems(map, batch)}${floors}${rows}</section>\n`;
}

/** Where the game has other levels too, its problems above are not all this level's. */
function ownProblems({ level, problems }: TroubleMap, batch: Batch): Markup | false {
  const own = problems.filter(countsAgainst);
  const count = (some: MergedProblem[]): number => sum(some.map((problem) => problem.count));
  const all = batch.problems.filter((problem) => problem.game === level.game && countsAgainst(problem));
  const rows = own.map(
    ({ message, runs, seconds }) =>
      markup`<li>${prose(message)} <span class="quiet">in ${counted(runs, 'run')} · touches ${timeText(seconds)}</span></li>`,
  );
  return count(own) < count(all) && markup`<ul class="own">${rows}</ul>`;
}

function floorFigure(drawing: MapDrawing, floor: number, map: TroubleMap, index: number): Markup {
  const { width, height, square } = drawing;
  const { name, visited, ground, walls } = drawing.floors[floor];
  const perSquare = Math.min(MAP.width / width, MAP.height / height);
  const own = [...drawing.spots.entries()].filter(([, spot]) => spot.floor === floor).reverse();
  const heat = own.map(([i, { heat, faulty, around }]) => {
    const paths = markup`<g class="heat-${heat}"><title>${spotWords(map.spots[i], map).tally}</title><path class="around" d="${around}"/><path d="${faulty}"/></g>`;
    return i < NUMBERED ? markup`<a href="#${spotAnchor(index, i)}">${paths}</a>` : paths;
  });
  const numbers = own.map(
    ([i, { x, y }]) =>
      i < NUMBERED &&
      markup`<a class="number" href="#${spotAnchor(index, i)}"><g transform="translate(${x} ${y}) scale(${1 / perSquare}) translate(${NUMBER.offset} -${NUMBER.offset})"><circle r="${NUMBER.radius}"/><text y="4">${i + 1}</text></g></a>`,
  );
  return markup`<figure><figcaption class="quiet">${name}. A square is ${square} wide.</figcaption>
<svg class="map" viewBox="0 0 ${width} ${height}" style="max-height:${Math.round(height * perSquare)}px" role="group" aria-label="Trouble map: ${name}">
${visited.map(({ path, shade }) => markup`<path class="visited-${shade}" d="${path}"/>`)}${heat}
<path class="ground" d="${ground}"/><path class="walls" d="${walls}"/>${numbers}</svg></figure>\n`;
}

/** The link's target is inside it, so that a browser opens it on the way there. */
function spotRow(spot: HotSpot, rank: number, map: TroubleMap, index: number, batch: Batch): Markup {
  const moments = spot.moments
    .slice(0, MOMENTS_LISTED)
    .map(
      (each) =>
        markup`<li><a href="#${anchorOf(each, batch)}">${whenOf(each, batch)}</a> ${prose(each.finding.message)}</li>`,
    );
  const more = spot.moments.length - moments.length;
  const { problem, place, tally } = spotWords(spot, map);
  return markup`<details class="spot"><summary><b>${rank + 1}</b> ${prose(problem)}
<span class="quiet">${prose(place)} · ${tally}</span></summary>
<ul id="${spotAnchor(index, rank)}">${moments}${more > 0 && markup`<li class="quiet">${counted(more, 'more moment')}</li>`}</ul></details>\n`;
}
