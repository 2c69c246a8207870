import { expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { sum } from '../../../core/math/statistics';
import { Atlas } from '../../../core/playtests/atlas';
import { drawMap } from '../../../core/playtests/drawing';
import { Grid } from '../../../core/playtests/grid';
import { spotWords, troubleMaps } from '../../../core/playtests/trouble-map';
import { Visits } from '../../../core/playtests/visits';
import { makeReport } from '../../../core/report/verdict';
import { range } from '../../support/hub';
import { boxAt, levelOf, Play } from '../../support/playtests';

function mapsOf(...plays: Play[]) {
  const atlas = new Atlas();
  for (const [i, { messages }] of plays.entries()) {
    const analyzer = new Analyzer();
    const visits = new Visits(analyzer.world);
    for (const message of messages) {
      analyzer.push(message);
      visits.push(message);
    }
    const report = makeReport(`${i}`, analyzer.finish(), {}, { game: analyzer.world.hello.name });
    atlas.add(report, visits.finish(report.findings));
  }
  return troubleMaps(atlas.levels);
}

const runsByLevel = (...plays: Play[]) =>
  mapsOf(...plays).map(({ level }) => [...level.runs].map(({ file }) => file).join(''));
const walk = (level: object[], game = 'keep') => new Play(game, level).to(10, 5);

test('the worst place is the one with most faults for its time: not the busiest, nor one that was seen for a blink', () => {
  const play = () => new Play('keep', levelOf(1)).pops(4, 30).to(20, 8).pops(2, 1.5).to(30, 5);
  const blink = play().cut([45, 2, 0]).wait(0.2).pop().wait(0.2).cut([30, 2, 0]).wait(1);
  const [{ spots, seconds }] = mapsOf(play(), play(), blink);
  expect(spots.map(({ position, faults }) => [Math.round(position[0]), faults])).toEqual([
    [20, 6],
    [0, 12],
    [45, 1],
  ]);
  expect(spots[2].faults / spots[2].seconds).toBeGreaterThan(spots[0].faults / spots[0].seconds);
  for (const spot of spots) expect(spot.rate).toBeLessThan(spot.faults / spot.seconds);
  expect(seconds).toBeCloseTo((2 * play().frame + blink.frame - 3) / 30);
});

test('a fault that lasts is shared out along its way, and leaves no square of it looking sound', () => {
  const shaking = new Play('keep')
    .wait(2)
    .go([30, 0, 0], 10, (frame) => (frame % 2 ? 0.05 : -0.05))
    .wait(2);
  const [{ spots, problems, layout }] = mapsOf(shaking);
  expect(problems).toMatchObject([{ rule: 'jitter' }]);
  expect(sum(spots.map(({ faults }) => faults))).toBeCloseTo(problems[0].seconds);
  expect(spots.flatMap(({ faulty }) => faulty).length).toBeGreaterThan(0.9 * layout.floors[0].squares.size);
});

test('floors above each other get a map each, with their own walls and faults', () => {
  const storeys = [0, 4, 8].map((y) => boxAt(`wall ${y}`, [10, y + 1.9, 5 + y], [20, 3.8, 1]));
  const along = (play: Play, height: number) => play.cut([0, height, 0]).to(10, 5);
  const [lower, upper] = [new Play('tower', storeys), new Play('tower', storeys)];
  along(along(lower, 1.7).wait(60), 9.7);
  along(upper, 5.7).pops(3, 2);
  const [map] = mapsOf(lower, upper);
  expect(map.layout.floors.map(({ name }) => name)).toEqual([
    'Floor 1, at 1.5 m',
    'Floor 2, at 5.5 m',
    'Floor 3, at 9.5 m',
  ]);
  expect(map.layout.floors.map(({ walls }) => [walls.length, Math.min(...walls.map((line) => line[1]))])).toEqual([
    [4, 4.5],
    [4, 8.5],
    [4, 12.5],
  ]);
  expect(map.spots).toMatchObject([{ floor: 1, faults: 3 }]);
  expect(map.spots[0].seconds).toBeLessThan(10);
  expect(spotWords(map.spots[0], map).place).toMatch(/^Near \(10(\.\d)?, 5\.7, 0\), on floor 2$/);
});

test('high jumps and a hill make no floors', () => {
  const play = new Play('hill');
  for (const _ of range(20)) play.wait(1).go([0, 3, 0], 0.5).go([0, -3, 0], 0.5);
  for (const _ of range(5)) play.go([30, 12, 0], 8).wait(3).go([-30, -12, 0], 8).wait(3);
  expect(mapsOf(play)[0].layout.floors).toHaveLength(1);
});

test('a 2D game is mapped as its player sees it, in its own pixels', () => {
  const tile = {
    type: 'mesh',
    name: 'tiles',
    positions: [0, 400, 0, 640, 400, 0, 0, 432, 0, 640, 432, 0],
    indices: [0, 2, 1, 1, 2, 3],
  };
  const play = new Play('flat', [tile], { up: '-y', forward: 'z', handedness: 'right', unitsPerMeter: 32, flat: true });
  play.lens = { orthoHeight: 480 };
  play.cut([64, 64, -500]).pops(2, 20, 60).go([0, 256, 0], 4).pops(3, 2, 60);
  const [map] = mapsOf(play);
  const drawing = drawMap(map.layout, map.spots, map.level.space);
  expect(map.spots.map((spot) => spotWords(spot, map).place)).toEqual(['Near (64, 320)', 'Near (64, 64)']);
  expect([drawing.square, drawing.floors.length, map.layout.floors[0].walls.length]).toEqual(['16 px', 1, 4]);
  expect(drawing.spots[0].y - drawing.spots[1].y).toBe(16);
});

test('runs are sorted into levels by their geometry, whatever the meshes are called', () => {
  const renamed = levelOf(1).map((mesh, i) => ({ ...mesh, name: `mesh ${i}` }));
  const edited = levelOf(1).toSpliced(3, 1, boxAt('crate', [17, 1, 9], [2, 2, 2]));
  const plays = [levelOf(1), levelOf(2), renamed, edited, levelOf(1, 4), [], levelOf(2)].map((level) => walk(level));
  expect(runsByLevel(...plays, walk(levelOf(1), 'other'))).toEqual(['0234', '16', '5', '7']);
});

test('a level with more lines than a map takes is known in any order, and drawn whole where people went', () => {
  const fences = range(130 ** 2).map((i) => {
    const [x, z] = [4 * (i % 130), 2 + 4 * Math.floor(i / 130)];
    return [x, 0, z, x + 1, 0, z, x, 1, z];
  });
  const plays = [fences, fences.toReversed()].map((all) =>
    walk([{ type: 'mesh', name: 'fences', positions: all.flat() }]),
  );
  const [map, ...others] = mapsOf(...plays);
  const near = map.layout.floors[0].walls.filter(([x, z]) => x < 18 && z < 16);
  expect([others.length, near.length]).toEqual([0, 5 * 4]);
});

test('what moves is no part of a level', () => {
  const withCarts = (seed: number) => {
    const carts = range(20).map((i) => boxAt(`cart ${i}`, [0, 1, 20], [3, 2, 3]));
    const play = walk([...levelOf(1), ...carts]);
    play.messages.at(-1).transforms = carts.map(({ name }, i) => ({ name, position: [2 * i + seed, 0, seed] }));
    return play;
  };
  expect(runsByLevel(withCarts(1), withCarts(2))).toEqual(['01']);
});

test.each([
  ['after the old one is gone', (gone, next) => [gone, next]],
  ['while the old one is still there', (gone, next) => [next, gone]],
])('a run whose next level comes %s is on both maps, with the faults that it had in each', (_, order) => {
  const away = (level: { name: string }[]) => level.map(({ name }) => ({ type: 'mesh', name, positions: [] }));
  const next = levelOf(2).map((mesh) => ({ ...mesh, name: `next ${mesh.name}` }));
  const [first, second] = order(away(levelOf(1)), next);
  const both = walk(levelOf(1))
    .pops(1, 2)
    .wait(1)
    .send(first)
    .wait(1)
    .send(second)
    .to(20, 5)
    .pops(2, 2)
    .send(away(next))
    .wait(0.2);
  const plays = [walk(levelOf(1)), walk(levelOf(2)), both];
  expect(runsByLevel(...plays)).toEqual(['02', '12']);
  expect(mapsOf(...plays).map(({ spots }) => spots.map(({ faults }) => faults))).toEqual([[1], [2]]);
});

test('a camera that flies off or is not a number does not shrink the map', () => {
  const play = new Play('keep', levelOf(1)).to(40, 60);
  for (const x of [1e5, 1e30, Number.NaN]) play.cut([x, 2, 0]);
  const [{ layout, spots, level }] = mapsOf(play.cut([40, 2, 0]).wait(2));
  expect(layout.box.right).toBeLessThan(100);
  expect(JSON.stringify(drawMap(layout, spots, level.space))).not.toMatch(/NaN|null|Infinity/);
});

test('the time of any number of runs takes bounded room, and none of it is lost', () => {
  const grid = new Grid();
  for (const row of range(500))
    grid.add(
      range(500).map((column) => ({ column, row, height: 0, seconds: 1, stood: 1 })),
      0.5,
    );
  expect([grid.size, grid.cells.length, sum(grid.cells.map(({ seconds }) => seconds))]).toEqual([
    2,
    125 ** 2,
    500 ** 2,
  ]);
});
