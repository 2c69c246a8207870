import { afterEach, expect, it, vi } from 'vitest';
import { connect, type Scope } from '../../../agent/node';
import { decodeBatch } from '../../../core/block/batch';
import { ClockGauge } from '../../../core/profile/clock';
import { Profiler } from '../../../core/profile/profiler';
import { unpackFlight } from '../../../protocol/flight';

vi.mock('../../../agent/platform', async (original) => ({ ...(await original()), realNowMs: () => performance.now() }));

const { clock } = vi.hoisted(() => {
  const clock = { ms: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.ms);
  return { clock };
});
const origin = { x: 0, y: 0, z: 0 };
let scope: Scope;
afterEach(() => scope?.close(0));

/** Plays a game through the real agent. Its zones take exactly as long as it says. */
function profile(frames, play, cameraZone = 'camera') {
  scope = connect({ url: 'ws://127.0.0.1:1/agent' });
  const zone = (name, milliseconds, inside = () => {}) => {
    scope.zone(name).begin();
    clock.ms += milliseconds;
    inside();
    scope.zone(name).end();
  };
  for (let i = 0; i < frames; i++) {
    clock.ms = i * 1000;
    scope.frame(1 / 60, () => play(i, zone));
  }
  const profiler = new Profiler(cameraZone);
  const batches = unpackFlight(scope.flightRecording()).messages.filter((message) => typeof message !== 'string');
  for (const [index, frame] of batches.flatMap(decodeBatch).entries()) profiler.add(frame, index);
  const result = profiler.result();
  return { ...result, zone: (name) => result.zones.find((zone) => zone.name === name) };
}

it('gives calls, self and total time, percentiles and the worst frame of zones of known length', () => {
  // The times 1 to 100 ms, in a scrambled order.
  const own = (i) => ((i * 37) % 100) + 1;
  const result = profile(100, (i, zone) => {
    zone('camera', own(i), () => {
      zone('ray', 2);
      zone('ray', 3);
    });
    clock.ms += 10;
  });
  expect(result.zone('camera')).toMatchObject({
    calls: 100,
    selfMs: 5050,
    totalMs: 5550,
    meanMs: 55.5,
    p50Ms: 55,
    p95Ms: 100,
    p99Ms: 104,
    maxMs: 105,
    worstIndex: 27,
  });
  expect(result.zone('ray')).toMatchObject({
    calls: 200,
    frames: 100,
    selfMs: 500,
    meanMs: 5,
    p99Ms: 5,
    worstIndex: 0,
  });
  expect(result.update).toMatchObject({ meanMs: 65.5, maxMs: 115, worstIndex: 27 });
  const { histogram } = result.zone('camera');
  expect([histogram[0], histogram[1], histogram.at(-1), histogram.reduce((a, b) => a + b)]).toEqual([0, 1, 4, 100]);
});

it('counts a zone inside itself once', () => {
  const result = profile(3, (_, zone) => zone('blend', 1, () => zone('blend', 2)));
  expect(result.zone('blend')).toMatchObject({ calls: 6, totalMs: 9, selfMs: 9, maxMs: 3 });
});

it('shows in the mean frame a zone that is shorter than a tick', () => {
  const result = profile(40, (i, zone) => {
    zone('physics', 2);
    zone('camera', 1, () => zone('aim', i % 4 === 0 ? 1 : 0));
  });
  expect(result.clockResolutionMs).toBe(1);
  expect(result.zone('aim').p50Ms).toBe(0);
  expect(result.average).toEqual([
    { name: 'physics', start: 0, duration: 2, depth: 0 },
    { name: 'camera', start: 2, duration: 1.25, depth: 0 },
    { name: 'aim', start: 2, duration: 0.25, depth: 1 },
  ]);
});

it('charges time and rays to cameras, hints and stages', () => {
  const result = profile(30, (i, zone) => {
    const indoors = i >= 20;
    const camera = scope.camera(indoors ? 'rail' : 'follow');
    scope.hint(indoors ? 'corridor' : 'yard').candidate(true);
    zone('physics', 50);
    zone('camera', 1, () => {
      scope.rays('sight').add(origin, origin);
      zone('collide', indoors ? 6 : 0, () => {
        for (let ray = 0; indoors && ray < 9; ray++) scope.rays('probe').add(origin, origin);
      });
      camera.stage('collide', origin);
      camera.stage('untimed', origin);
    });
    camera.pose(origin);
  });
  expect(result.cameras).toEqual([
    { name: 'follow', frames: 20, meanMs: 1, meanRays: 1 },
    { name: 'rail', frames: 10, meanMs: 7, meanRays: 10 },
  ]);
  expect(result.hints[1]).toEqual({ name: 'corridor', frames: 10, meanMs: 7, meanRays: 10 });
  expect(result.stages).toEqual([
    { name: 'collide', frames: 30, meanMs: 2, meanRays: 3 },
    { name: 'untimed', frames: 0, meanMs: undefined, meanRays: undefined },
  ]);
});

it("reports the agent's bandwidth as what it really wrote", () => {
  const result = profile(60, (_, zone) => zone('camera', 1));
  const batches = unpackFlight(scope.flightRecording()).messages.filter((message) => typeof message !== 'string');
  const written = batches.reduce((sum, batch) => sum + batch.length, 0);
  expect(Math.abs(result.agent.bytesPerFrame * 60 - written)).toBeLessThan(10);
});

it('nests the zones of a log that lists each when it ended', () => {
  const profiler = new Profiler(undefined);
  const zones = [
    { name: 'inner', start: 1, duration: 2, depth: 1 },
    { name: 'outer', start: 1, duration: 5, depth: 0 },
  ];
  profiler.add({ type: 'frame', time: 0, zones }, 0);
  expect(profiler.result().zones.map(({ name, selfMs }) => [name, selfMs])).toEqual([
    ['outer', 3],
    ['inner', 2],
  ]);
});

it.each([1, 0.1, 0.005, 0])('tells a clock that moves in steps of %s ms', (tick) => {
  const gauge = new ClockGauge();
  const read = (ms) => (tick ? Math.floor(ms / tick) * tick : ms);
  for (let i = 0; i < 200; i++) {
    expect(gauge.resolutionMs === undefined || i >= 12).toBe(true);
    gauge.add(Math.fround(read(5000 + i * 16.67 + 0.3 + Math.sin(i) ** 2) - read(5000 + i * 16.67)));
  }
  expect(gauge.resolutionMs).toBe(tick);
});
