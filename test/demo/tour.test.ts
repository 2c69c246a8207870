import { readFileSync } from 'node:fs';
import { connect } from 'camscope/agent';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Analyzer } from '../../core/analysis/analyzer';
import { RULE_NAMES } from '../../core/analysis/catalogue';
import { FAULTS } from '../../demo/game/faults';
import { playTour } from '../../demo/tour';
import { World } from '../../demo/world/collision';
import { openFile } from '../../main/files/open';
import { saveSource } from '../../main/files/save';
import { startRecorder } from '../../main/hub/recorder';
import { activeCamera } from '../../protocol/frame';
import { expectSameViews, gltfFaults } from '../support/round-trip';
import { drain, scratchFolder, sourceOf } from '../support/sources';

const { path } = scratchFolder();
let runs = 0;

vi.mock('../../agent/platform', async (original) => ({ ...(await original()), realNowMs: () => performance.now() }));

/** Zones are timed by the rays that they cast, at 3 µs each, so that a busy machine cannot put one over budget. */
function onRayClock(scope) {
  const { raycast } = World.prototype;
  let nowMs = 0;
  const clock = () => nowMs;
  function counted(...query) {
    nowMs += 0.003;
    return raycast.apply(this, query);
  }
  function beginFrame(dt) {
    performance.now = clock;
    World.prototype.raycast = counted;
    return scope.beginFrame(dt);
  }
  function endFrame() {
    scope.endFrame();
    Reflect.deleteProperty(performance, 'now');
    World.prototype.raycast = raycast;
  }
  return { ...scope, beginFrame, endFrame };
}

/** The clean tour with no debugger, saved once a second. A fault is switched on from one of these, as in the app. */
const saves = [];
const offline = { state: undefined };
beforeAll(async () => {
  const onFrame = (game) => {
    if (game.state.frame % 60 === 0) saves[game.state.frame / 60] = { state: game.save(), pilot: { ...game.pilot } };
  };
  offline.state = (await playTour(connect({ enabled: false }), { onFrame })).state;
});

/** Through the real agent and hub into a file, which is then read and checked. */
async function record(options) {
  const out = path(`${runs++}.mcap`);
  const recorder = await startRecorder({ out, port: 0 });
  const scope = connect({ name: 'demo', url: recorder.agentUrl, simulated: true });
  const game = await playTour(onRayClock(scope), options);
  await scope.close();
  await recorder.close();
  const { messages, frames } = await drain(openFile(out));
  const analyzer = new Analyzer();
  for (const message of messages) analyzer.push(message);
  const { findings, skipped } = analyzer.finish();
  expect(frames.length).toBe(game.state.frame - (options.from?.state.frame ?? 0));
  return {
    game,
    messages,
    frames,
    skipped,
    findings,
    warnings: findings.filter((finding) => finding.severity !== 'info'),
  };
}

describe('the clean tour', () => {
  let recorded: ReturnType<typeof record> | undefined;
  const cleanTour = () => (recorded ??= record({}));

  test('shows the whole camera system, passes every rule, and is the same with no debugger', async () => {
    const { game, messages, frames, skipped, findings } = await cleanTour();
    expect(findings).toEqual([]);
    expect(skipped.map(({ rule }) => rule)).toEqual(['frame-rate-dependent', 'unresponsive']);
    expect(game.state.time).toBeGreaterThan(90);
    expect(game.state.time).toBeLessThan(120);

    const seen = (pick) => [...new Set(frames.flatMap((frame) => pick(frame) ?? []))].sort();
    const cameras = [
      'blend',
      'cutscene',
      'duel',
      'first-person',
      'follow',
      'overlook',
      'rail',
      'side',
      'stairs',
      'tower',
    ];
    expect(seen((frame) => activeCamera(frame).name)).toEqual(cameras);
    expect(seen((frame) => (frame.time < 25 ? activeCamera(frame).name : []))).toEqual(['follow']);
    expect(seen((frame) => frame.hints.find((hint) => hint.active).name)).toHaveLength(12);
    expect(seen((frame) => frame.rays?.flatMap((ray) => ray.material ?? []))).toEqual(['brick', 'leaves', 'stone']);
    expect(seen((frame) => frame.zones.map((zone) => zone.name)).length).toBeGreaterThan(20);
    const shapes = ['box', 'capsule', 'cylinder', 'label', 'line', 'plane', 'sphere'];
    expect(seen((frame) => frame.shapes.map((shape) => shape.kind))).toEqual(shapes);
    expect(seen((frame) => frame.events?.map((event) => event.name))).toEqual(['camera', 'message', 'trigger']);
    expect(seen((frame) => frame.values['door/state'])).toEqual(['open', 'opening', 'shut', 'shutting']);
    expect(seen(Object.keys)).toEqual(
      expect.arrayContaining(['guides', 'transforms', 'controlFrames', 'inputs', 'stages']),
    );
    expect(seen((frame) => frame.cameras.flatMap(Object.keys))).toEqual(
      expect.arrayContaining(['aiming', 'blendWeight', 'cut', 'desiredRotation', 'orthoHeight', 'shakePosition']),
    );
    expect(seen((frame) => frame.cameras.find((camera) => camera.viewport && !camera.active)?.name)).toEqual([
      'close-up',
      'follow',
      'overlook',
      'side',
    ]);
    expect(seen((frame) => frame.transitions?.map(({ kind }) => kind))).toEqual(['cross-fade', 'morph', 'wipe']);
    const acting = seen((frame) => frame.aids?.map(({ name }) => name));
    const kinds = acting.map((name) => messages.find((aid) => aid.type === 'aid' && aid.name === name).kind);
    expect(kinds).toEqual(['flow-field', 'influence-map', 'repulsor', 'attractor']);
    expect(messages.filter((message) => message.type === 'path').map((line) => line.name)).toEqual([
      'rail',
      'cutscene',
    ]);

    expect(offline.state).toEqual(game.state);
  });

  test('comes back from a glTF with the same cameras, targets and cuts, and still passes', async () => {
    const { messages, frames } = await cleanTour();
    await saveSource(sourceOf(messages), path('tour.glb'));
    expect(await gltfFaults(readFileSync(path('tour.glb')))).toEqual([]);
    const back = await drain(openFile(path('tour.glb')));
    expectSameViews(back.frames, frames);
    const analyzer = new Analyzer();
    for (const message of back.messages) analyzer.push(message);
    const { findings, skipped } = analyzer.finish();
    expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(skipped.filter(({ rule }) => ['clipping', 'occluded', 'off-screen', 'bad-cut'].includes(rule))).toEqual([]);
  });

  test.each(['jsonl', 'mcap'])('keeps its aids and transitions in a .%s of its last 20 seconds', async (ending) => {
    const { messages } = await cleanTour();
    const last = messages.filter(({ type, time }) => type !== 'frame' || time > 77);
    await saveSource(sourceOf(last), path(`last.${ending}`));
    const systems = (run) =>
      run.flatMap((each) => (each.type === 'aid' ? [each] : [...(each.aids ?? []), ...(each.transitions ?? [])]));
    const single = (_, value) => (typeof value === 'number' ? Math.fround(value) : value);
    const rounded = (run) => JSON.parse(JSON.stringify(systems(run), single));
    expect(rounded(last).length).toBeGreaterThan(500);
    expect(rounded((await drain(openFile(path(`last.${ending}`)))).messages)).toEqual(rounded(last));
  });

  test.each([{ hz: 30 }, { hz: 144 }, { uneven: true }])('has no warning with %j', async (options) => {
    const { warnings, skipped } = await record(options);
    expect(warnings).toEqual([]);
    expect(skipped).toHaveLength(options.uneven ? 1 : 2);
  });
});

test.each([
  ['cut', ['bad-cut']],
  ['cross-fade', []],
  ['wipe', []],
  ['morph', []],
])(
  'a %s from the follow camera to the rail, which faces the same way, gives the findings %j',
  async (handover, rules) => {
    const onFrame = ({ settings }) => Object.assign(settings.blend, { handover });
    const { findings, frames } = await record({ from: saves[32], seconds: 37, onFrame });
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
    expect([...new Set(frames.map((frame) => activeCamera(frame).name))]).toEqual(['follow', 'rail']);
  },
);

/** For each fault: the camera, the seconds in which its first finding starts, and the kind of cause. */
const EXPECTED = {
  'invalid-transform': ['follow', 0, 0.1, 'stage'],
  'time-step': ['cutscene', 63, 64.5, 'idle-time'],
  pop: ['follow', 19.8, 20.5, 'collision'],
  jitter: ['follow', 0, 1],
  'jitter-target-clock': ['follow', 0, 1, 'target-clock'],
  'jitter-update-order': ['side', 86, 88, 'update-order'],
  'jitter-uneven-dt': ['side', 86, 88, 'uneven-dt'],
  'jitter-rounding': ['side', 86, 88, 'rounding'],
  oscillation: ['follow', 0, 10, 'underdamped'],
  'frame-rate-dependent': ['follow', 0, 2, 'per-frame-smoothing'],
  'long-way': ['follow', 7.8, 8.6, 'seam'],
  twist: ['follow', 24.4, 25.2, 'unclamped-pitch'],
  roll: ['follow', 2.5, 5, 'accumulated'],
  'fast-turn': ['close-up', 71.5, 72.5],
  'fov-snap': ['follow', 82, 83, 'hint'],
  occluded: ['stairs', 39.6, 40.5, 'geometry'],
  'off-screen': ['stairs', 40.5, 42.5, 'look-at'],
  clipping: ['follow', 18.5, 20, 'probe-too-small'],
  'out-of-world': ['side', 86, 87],
  'too-far': ['follow', 0.5, 2, 'slow-follow'],
  'hint-thrash': ['follow', 29, 30.5],
  'bad-cut': ['rail', 33.3, 34.3, 'jump-cut'],
  'control-flip': ['stairs', 39.6, 40.5, 'cut'],
  'fail-safe': ['follow', 36.8, 37.8, 'reported'],
  'over-budget': ['follow', 29, 30.5],
  'slide-in': ['follow', 0, 0.1, 'origin'],
  drift: ['close-up', 71.5, 73],
};

describe('faults', () => {
  test('every rule that needs no mouse has a switch, and every switch has a test', () => {
    expect(RULE_NAMES.filter((rule) => !(rule in FAULTS))).toEqual(['unresponsive']);
    expect(Object.keys(EXPECTED)).toEqual(Object.keys(FAULTS));
  });

  test.each(Object.entries(EXPECTED))('%s is found, and nothing else', async (fault, [camera, from, to, cause]) => {
    const lead = Math.max(0, Math.floor(from - 8));
    const { warnings } = await record({ fault, from: saves[lead], seconds: to + 6 });
    const rule = fault.startsWith('jitter') ? 'jitter' : fault;
    expect([...new Set(warnings.map((finding) => finding.rule))]).toEqual([rule]);
    const [first] = warnings;
    expect([first.camera, first.cause?.kind]).toEqual([camera, cause]);
    expect(lead + first.start).toBeGreaterThanOrEqual(from - 1e-6);
    expect(lead + first.start).toBeLessThanOrEqual(to);
  });
});
