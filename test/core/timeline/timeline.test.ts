import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TimeOrder } from '../../../core/model/order';
import { SpaceConverter } from '../../../core/space';
import { pageAgain } from '../../../core/timeline/digest';
import { envelope } from '../../../core/timeline/envelope';
import { spanAt } from '../../../core/timeline/history';
import { seriesKey } from '../../../core/timeline/series';
import { Timeline } from '../../../core/timeline/timeline';
import { DEFAULT_SPACE } from '../../../protocol/space';
import { frameAt, range } from '../../support/hub';
import { pagesOf, timelineOf } from '../../support/timelines';
import { analyse, box } from '../analysis/cases/models';

const VALUE = seriesKey('value', 'v');
const SPEED = seriesKey('camera', 'main', 'speed');
const step = fc.record({
  dt: fc.constantFrom(0, 0.25, 0.25, 3),
  v: fc.option(fc.integer({ min: -99, max: 99 })),
  mode: fc.constantFrom('walk', 'run'),
});
const anyRun = fc.array(step, { minLength: 1, maxLength: 150, size: 'max' }).map((steps) => {
  let time = 1_700_000_000;
  return steps.map(({ dt, v, mode }) => {
    time += dt;
    return frameAt(time, { values: v === null ? { mode } : { mode, v } });
  });
});
const pageSize = fc.integer({ min: 1, max: 20 });
const valuesOf = (frames) => frames.map(({ values }) => values.v ?? Number.NaN);

test('however a run is paged, and its open pages replaced, it reads the same', () => {
  fc.assert(
    fc.property(anyRun, pageSize, (frames, size) => {
      const live = new Timeline();
      for (const page of pagesOf(frames, size, true)) live.add(page);
      const other = timelineOf(frames, 20);
      const last = frames.length - 1;
      expect(range(live.frameCount).map((i) => live.frame(i))).toEqual(frames);
      expect([...live.values(VALUE, -1, last + 1)]).toEqual([Number.NaN, ...valuesOf(frames), Number.NaN]);
      expect(live.values(SPEED, 0, last)).toEqual(other.values(SPEED, 0, last));
      expect([live.history.events, live.history.lanes]).toEqual([other.history.events, other.history.lanes]);
      expect(live.bytes).toBe(timelineOf(frames, size).bytes);
      expect([live.frame(-1), live.frame(last + 1), live.timeOf(last + 1)]).toEqual([undefined, undefined, Number.NaN]);
    }),
    { numRuns: 30 },
  );
});

test('a time finds the last frame at or before it, also where times repeat', () => {
  fc.assert(
    fc.property(anyRun, pageSize, fc.array(fc.integer({ min: -8, max: 800 })), (frames, size, eighths) => {
      const timeline = timelineOf(frames, size);
      for (const time of eighths.map((eighth) => frames[0].time + eighth / 8)) {
        expect(timeline.indexAt(time)).toBe(
          Math.max(
            0,
            frames.findLastIndex((frame) => frame.time <= time),
          ),
        );
        expect(Math.abs(timeline.timeOf(timeline.nearestIndex(time)) - time)).toBe(
          Math.min(...frames.map((frame) => Math.abs(frame.time - time))),
        );
      }
    }),
    { numRuns: 50 },
  );
});

test('at any zoom, every value is in the envelope within a slice of its time, and none is made up', () => {
  const zoom = fc.record({
    from: fc.integer({ min: -5, max: 40 }),
    span: fc.integer({ min: 1, max: 400 }),
    slices: fc.integer({ min: 1, max: 40 }),
  });
  fc.assert(
    fc.property(anyRun, fc.integer({ min: 1, max: 4 }), fc.array(zoom, { minLength: 5 }), (frames, size, zooms) => {
      const timeline = timelineOf(frames, size);
      for (const { from, span, slices } of zooms) {
        const start = frames[0].time + from;
        const { least, greatest } = envelope(timeline, VALUE, { start, end: start + span }, slices);
        const samples = frames
          .filter(({ time, values }) => time >= start && time <= start + span && 'v' in values)
          .map(({ time, values }) => ({
            v: Number(values.v),
            at: Math.min(slices - 1, Math.floor(((time - start) * slices) / span)),
          }));
        const lost = samples.filter(
          ({ v, at }) => ![at - 1, at, at + 1].some((i) => least[i] <= v && v <= greatest[i]),
        );
        const real = (v: number, i: number) =>
          !Number.isFinite(v) || samples.some((s) => s.v === v && Math.abs(s.at - i) <= 1);
        expect([lost, least.every(real), greatest.every(real)]).toEqual([[], true, true]);
      }
    }),
    { numRuns: 50 },
  );
});

test('past its budget it lets detail go, keeps a spike in sight, and asks once for what is needed again', () => {
  const frames = range(6000).map((i) => frameAt(i / 60, { values: { v: i === 70 ? 9 : 0 } }));
  const asked = [];
  const budget = 300_000;
  const timeline = new Timeline((chunk) => asked.push(chunk), budget);
  const detailBytes = () => timeline.pages.reduce((sum, { detail }) => sum + (detail?.samples.byteLength ?? 0), 0);
  const pages = pagesOf(frames, 60);
  for (const page of pages) {
    timeline.add(page);
    expect(detailBytes()).toBeLessThanOrEqual(budget);
  }
  expect([...envelope(timeline, VALUE, { start: 0, end: 100 }, 2).greatest]).toEqual([9, 0]);
  expect([timeline.frame(70), timeline.value(VALUE, 70), timeline.frame(5999)]).toEqual([
    undefined,
    Number.NaN,
    frames[5999],
  ]);
  expect(asked).toEqual([1]);
  timeline.receive({ chunk: 1, page: pages[1] });
  expect([timeline.frame(70), timeline.value(VALUE, 70)]).toEqual([frames[70], 9]);
  expect(detailBytes()).toBeLessThanOrEqual(budget);
});

test('rates are physical, and stop at a cut or at dropped frames but not at skipped numbers', () => {
  const at = (time: number, x: number, camera = {}, more = {}) => {
    const rotation = [0, Math.sin((time * Math.PI) / 16), 0, Math.cos((time * Math.PI) / 16)];
    const targets = [{ name: 'hero', position: [x, 3, 4] }];
    return frameAt(time, {
      frame: time * 2,
      cameras: [{ name: 'main', position: [x, 0, 0], rotation, ...camera }],
      targets,
      ...more,
    });
  };
  const timeline = timelineOf(
    [at(0, 0), at(1, 1), at(2, 4), at(3, 50, { cut: true }), at(4, 52), at(9, 0, {}, { dropped: 4 })],
    2,
  );
  expect([...timeline.values(SPEED, 0, 5)]).toEqual([Number.NaN, 1, 3, Number.NaN, 2, Number.NaN]);
  const derived = ['acceleration', 'turnRate', 'distance', 'yaw'].map((name) =>
    timeline.value(seriesKey('view', '', name), 2),
  );
  expect(derived).toEqual([2, 22.5, 5, 45].map((value) => expect.closeTo(value, 3)));
  expect(timeline.history.events.map(({ name, index }) => [name, index])).toEqual([
    ['cut', 3],
    ['dropped', 5],
  ]);
  expect(timeline.history.dropped).toBe(4);
});

test('lanes meet across pages, with one span for a stretch of invalid poses', () => {
  const frames = range(8).map((i) => {
    const cameras = ['a', 'b'].map((name, n) => ({
      name,
      position: [i > 5 ? Number.NaN : 0, 0, 0],
      active: i < 3 === (n === 0),
    }));
    return frameAt(i, { cameras });
  });
  const { lanes, events } = timelineOf(frames, 2).history;
  expect(lanes.get('camera ').spans).toEqual([
    { label: 'a', start: 0, end: 2 },
    { label: 'b', start: 2, end: 7 },
  ]);
  expect([0, 2, 3, 8].map((time) => spanAt(lanes.get('camera '), time)?.label)).toEqual(['a', 'a', 'b', undefined]);
  expect(lanes.get('trouble ').spans).toEqual([{ label: 'invalid pose', start: 5, end: 7 }]);
  expect(events).toEqual([{ time: 3, index: 3, name: 'camera', text: 'a → b' }]);
});

test('a page that is made again from its chunk has the same series as when it was first made', () => {
  fc.assert(
    fc.property(anyRun, fc.integer({ min: 8, max: 20 }), (given, size) => {
      const frames = given.map((frame, i) => ({ ...frame, time: frame.time + i }));
      const pages = pagesOf(frames, size);
      for (const [i, page] of pages.entries()) {
        const again = pageAgain(i, page.detail.frames, pages[i - 1]?.detail.frames, new SpaceConverter(DEFAULT_SPACE));
        expect([again.keys, again.detail.samples]).toEqual([page.keys, page.detail.samples]);
      }
    }),
    { numRuns: 30 },
  );
});

const wall = (x: number, time?: number) => ({ type: 'mesh', name: 'wall', time, positions: [x, ...range(8)] });

test('each of hundreds of versions of a mesh shows in its own frames', () => {
  const versions = range(200).map((i) => wall(i, i > 0 ? i - 1 : undefined));
  const timeline = timelineOf(
    range(201).map((i) => frameAt(i - 0.5)),
    7,
    versions,
  );
  expect(range(200).map((i) => timeline.meshesAt(i)[0].parts[0].positions[0])).toEqual(range(200));
});

test.each([1, 3, 60])(
  'a replaced mesh keeps its place, and a new one of a removed name does not (pages of %i)',
  (size) => {
    const frames = range(10).map((i) =>
      frameAt(i, i === 1 ? { transforms: [{ name: 'wall', position: [5, 0, 0] }] } : {}),
    );
    const timeline = timelineOf(frames, size, [wall(0), wall(1, 2), { ...wall(0, 4), positions: [] }, wall(2, 6)]);
    const seen = range(10).map((i) =>
      timeline.meshesAt(i).map(({ parts, placement }) => [parts[0].positions[0], placement?.position[0] ?? 0]),
    );
    expect(seen).toEqual([[[0, 0]], [[0, 5]], [[0, 5]], [[1, 5]], [[1, 5]], [], [], [[2, 0]], [[2, 0]], [[2, 0]]]);
  },
);

test('a tunable has the value that was in force at a time', () => {
  const notes = [
    { type: 'tunable', path: 'd', value: 6 },
    { type: 'tuned', path: 'd', value: 7, time: 2 },
  ];
  const { model } = timelineOf([], 60, notes);
  expect([2, 3, undefined].map((time) => model.tunedValue('d', time))).toEqual([6, 7, 7]);
});

test('the Target lane says hidden wherever the occluded rule does, even if the rays of the game say clear', () => {
  const targets = [{ name: 'hero', position: [0, 1, 0] }];
  const rays = [{ name: 'sight', from: [0, 2, 6], to: [0, 1, 0] }];
  const frames = range(300).map((i) => ({
    type: 'frame',
    time: i / 60,
    cameras: [{ name: 'main', position: [0, 2, 6] }],
    targets,
    rays,
  }));
  const notes = [
    { ...box('screen', [0, 2, 3], [9, 9, 1]), time: 1 },
    { type: 'mesh', name: 'screen', time: 4, positions: [] },
  ];
  const { start, end } = analyse(new TimeOrder().merge(notes, frames)).findings.find(({ rule }) => rule === 'occluded');
  const lane = timelineOf(frames, 60, notes).history.lanes.get('sight ');
  expect(lane.spans.map(({ label }) => label)).toEqual(['visible', 'hidden', 'visible']);
  expect([start + 0.02, end].map((time) => spanAt(lane, time).label)).toEqual(['hidden', 'hidden']);
});
