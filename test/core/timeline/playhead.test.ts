import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Playhead } from '../../../core/timeline/playhead';
import { Timeline } from '../../../core/timeline/timeline';
import { frameAt, range } from '../../support/hub';
import { pagesOf, timelineOf } from '../../support/timelines';

const FRAMES = range(640).map((i) => frameAt(i / 64));

test('live, batches play out smoothly; a scrubbed cursor stays put, and returns in one call', () => {
  const timeline = new Timeline();
  const playhead = new Playhead(timeline, true);
  const pages = pagesOf(FRAMES, 6);
  for (const page of pages.slice(0, 50)) {
    timeline.add(page);
    for (const _ of range(6)) {
      const before = playhead.index;
      playhead.advance(1000 / 64);
      expect([0, 1, 2]).toContain(playhead.index - before);
    }
  }
  playhead.seek(10);
  const { view } = playhead;
  for (const page of pages.slice(50)) timeline.add(page);
  playhead.advance(500);
  expect([playhead.index, playhead.view, playhead.moving]).toEqual([10, view, false]);
  playhead.goLive();
  expect(playhead.index).toBe(639);
});

test('it plays at its speed, stops at the end, starts over, and loops inside a selection', () => {
  const playhead = new Playhead(timelineOf(FRAMES), false);
  playhead.speed = 0.5;
  playhead.play();
  playhead.advance(2000);
  expect(playhead.index).toBe(64);
  playhead.advance(60_000);
  expect([playhead.index, playhead.mode]).toEqual([639, 'stopped']);
  playhead.play();
  expect(playhead.index).toBe(0);
  Object.assign(playhead, { looping: true, selection: { start: 2.004, end: 3 } });
  playhead.play();
  const times = range(40).map(() => {
    playhead.advance(250);
    return playhead.time;
  });
  expect(times.filter((time) => time < 2.004 || time > 3)).toEqual([]);
  expect(playhead.mode).toBe('playing');
});

test('whatever is done, the cursor is a frame and the view is a range', () => {
  const timelines = [new Timeline(), timelineOf(FRAMES.slice(0, 1)), timelineOf(FRAMES)];
  const action = fc.tuple(
    fc.constantFrom('seek', 'seekTime', 'advance', 'zoom', 'pan', 'play', 'goLive', 'showAll'),
    fc.double({ min: -50, max: 900, noNaN: true }),
  );
  fc.assert(
    fc.property(fc.nat(2), fc.boolean(), fc.array(action), (which, live, actions) => {
      const playhead = new Playhead(timelines[which], live);
      for (const [name, amount] of actions) {
        playhead[name](name === 'advance' || name === 'zoom' ? Math.abs(amount) : amount);
        expect(range(timelines[which].frameCount || 1)).toContain(playhead.index);
        expect(playhead.view.end).toBeGreaterThan(playhead.view.start);
      }
    }),
  );
});

test('going live undoes a zoom into the past', () => {
  const playhead = new Playhead(timelineOf(FRAMES), true);
  playhead.show({ start: 2, end: 5 });
  playhead.goLive();
  expect(playhead.view.end - playhead.view.start).toBe(10);
});

test.each([0, 1, 2, 30])('a run that loads for %i frames opens at its first camera', (loading) => {
  const frames = FRAMES.map((frame, i) => (i < loading ? { time: frame.time } : frame));
  const playhead = new Playhead(timelineOf(frames), false);
  playhead.skipLoading();
  expect(playhead.index).toBe(loading);
});
