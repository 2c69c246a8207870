import type { Scope } from '../../agent/api';

/** One frame with every call of the agent. It uses nothing from outside, so that a page can be given its source. */
export function everyCall(scope: Scope) {
  const p = (x: number, y = 0, z = 0) => ({ x, y, z });
  const q = { x: 0, y: 0.5, z: 0, w: -0.75 };
  const follow = scope.camera('follow', { target: 'player' });
  const map = scope.camera('map');
  const probes = scope.shapes('probes', { layer: 'surface' });
  const door = scope.hint('door', { priority: 3, overrides: { distance: 2, side: 'left' } });
  scope
    .mesh('gate', { positions: [0, 0, 0, 4, 0, 0, 0, 3, 0], indices: [0, 1, 2], material: 'iron', blocksSight: false })
    .at(p(1), q, p(2, 2, 2));
  scope.bounds(p(-9, -9, -9), p(9, 9, 9));
  scope.path('rail', [p(0), p(1)], { closed: true });
  const vista = scope.aid('vista', {
    kind: 'influence-map',
    points: [
      { position: p(1), radius: 2, camera: p(3) },
      { position: p(4), vector: p(5) },
    ],
    steers: 'follow',
    unit: 'N',
  });
  scope.tune('follow', { distance: 6.1 }, { distance: { min: 1, max: 20, step: 0.5, unit: 'm' } });
  scope.command('shake', () => {}, { choices: ['soft', 'hard'] });
  scope.state('mode').set('explore');
  scope.event('spawn');
  scope.frame(0.25, () => {
    scope.zone('camera', { budgetMs: 2 }).begin();
    scope.zone('collision').begin();
    scope.zone('collision').end();
    scope.zone('camera').end();
    follow.stage('boom', p(1, 2, 3), q, 50);
    follow.pose(p(6378137.123456789, 1e-300, -0.1), q);
    follow.lens(60, 1.5, 0.125, Number.POSITIVE_INFINITY);
    follow.desired(p(Number.NaN, Number.NEGATIVE_INFINITY), q);
    follow.lookAt(p(7));
    follow.activate();
    follow.cut();
    follow.aiming();
    follow.blend('a', 'b', 0.25);
    follow.shake(p(0.5), q);
    follow.guide('dead zone', 0.25, 0.25, 0.5, 0.5);
    map.pose(p(0, 50));
    map.orthographic(30);
    map.follow('player');
    map.viewport(0, 0, 0.25, 0.5);
    scope.target('player', { radius: 0.5 }).at(p(0.1));
    scope.value('speed', { unit: 'm/s' }).set(Number.NaN);
    scope.value('clock').set(1700000000.123);
    scope.value('grounded').set(false);
    scope.value('__proto__').set('<b>é😀');
    scope.value('stick').set({ x: 0.1, y: 0.2 });
    scope.value('velocity').set(p(0.1, 0.2, 0.3));
    scope.rays('sight').add(p(0), p(1));
    scope.rays('sight').add(p(0), p(2), 0, 'stone');
    probes.sphere(p(1), 2);
    probes.box(p(1), p(1, 2, 3), q);
    probes.capsule(p(1), p(2), 3);
    probes.cylinder(p(1), p(2), 3);
    probes.plane(p(1), p(0, 1), 4);
    probes.line(p(1), p(2));
    probes.label(p(1), 'here');
    door.candidate(true);
    door.volume.sphere(p(5), 1);
    scope.input('move').set(0.5, -1);
    scope.controlFrame().set(p(1), p(0, 0, -1));
    vista.at(p(0.1));
    vista.force(p(0.2), p(0, 2));
    scope.aid('vista').weight(1, 0.75);
    scope.transition('wipe', 'map', 'follow', 0.25, 90);
    scope.event('fail-safe', 'too far');
  });
  scope.mark('felt wrong');
}

const rotation = [0, 0.5, 0, -0.75];
const probe = { name: 'probes', position: [1, 0, 0], layer: 'surface' };

/** What `everyCall` records, but for its timings and ids. */
export const EVERY_CALL = {
  frame: {
    type: 'frame',
    time: 0.25,
    frame: 0,
    dt: 0.25,
    timeScale: 1,
    cameras: [
      {
        name: 'follow',
        position: [6378137.123456789, 1e-300, -0.1],
        rotation,
        fov: 60,
        aspect: 1.5,
        near: 0.125,
        far: Number.POSITIVE_INFINITY,
        target: 'player',
        desiredPosition: [Number.NaN, Number.NEGATIVE_INFINITY, 0],
        desiredRotation: rotation,
        lookAt: [7, 0, 0],
        active: true,
        cut: true,
        aiming: true,
        shakePosition: [0.5, 0, 0],
        shakeRotation: rotation,
        blendFrom: 'a',
        blendTo: 'b',
        blendWeight: 0.25,
      },
      { name: 'map', position: [0, 50, 0], orthoHeight: 30, target: 'player', viewport: [0, 0, 0.25, 0.5] },
    ],
    stages: [{ camera: 'follow', name: 'boom', position: [1, 2, 3], rotation, fov: 50 }],
    targets: [{ name: 'player', position: [0.1, 0, 0], radius: 0.5 }],
    values: {
      speed: Number.NaN,
      clock: 1700000000.123,
      grounded: false,
      ['__proto__']: '<b>é😀',
      stick: [0.1, 0.2],
      velocity: [0.1, 0.2, 0.3],
      mode: 'explore',
    },
    rays: [
      { name: 'sight', from: [0, 0, 0], to: [1, 0, 0] },
      { name: 'sight', from: [0, 0, 0], to: [2, 0, 0], hit: 0, material: 'stone' },
    ],
    shapes: [
      { ...probe, kind: 'sphere', radius: 2 },
      { ...probe, kind: 'box', size: [1, 2, 3], rotation },
      { ...probe, kind: 'capsule', to: [2, 0, 0], radius: 3 },
      { ...probe, kind: 'cylinder', to: [2, 0, 0], radius: 3 },
      { ...probe, kind: 'plane', normal: [0, 1, 0], radius: 4 },
      { ...probe, kind: 'line', to: [2, 0, 0] },
      { ...probe, kind: 'label', text: 'here' },
      { name: 'door', kind: 'sphere', position: [5, 0, 0], radius: 1, layer: 'volume' },
    ],
    hints: [{ name: 'door', priority: 3, active: true }],
    zones: [
      { name: 'camera', depth: 0 },
      { name: 'collision', depth: 1 },
    ],
    events: [{ name: 'spawn' }, { name: 'fail-safe', text: 'too far' }],
    inputs: [{ name: 'move', x: 0.5, y: -1 }],
    controlFrames: [{ name: 'control', position: [1, 0, 0], forward: [0, 0, -1] }],
    transforms: [{ name: 'gate', position: [1, 0, 0], rotation, scale: [2, 2, 2] }],
    guides: [{ camera: 'follow', name: 'dead zone', rect: [0.25, 0.25, 0.5, 0.5] }],
    aids: [
      { name: 'vista', origin: [0.1, 0, 0] },
      { name: 'vista', position: [0.2, 0, 0], force: [0, 2, 0] },
      { name: 'vista', point: 1, weight: 0.75 },
    ],
    transitions: [{ kind: 'wipe', from: 'map', to: 'follow', progress: 0.25, angle: 90 }],
  },
  notes: [
    { type: 'hint', name: 'door', overrides: { distance: 2, side: 'left' } },
    {
      type: 'mesh',
      name: 'gate',
      positions: [0, 0, 0, 4, 0, 0, 0, 3, 0],
      indices: [0, 1, 2],
      material: 'iron',
      blocksSight: false,
    },
    { type: 'bounds', min: [-9, -9, -9], max: [9, 9, 9] },
    {
      type: 'path',
      name: 'rail',
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
      closed: true,
    },
    {
      type: 'aid',
      name: 'vista',
      kind: 'influence-map',
      points: [
        { position: [1, 0, 0], radius: 2, camera: [3, 0, 0] },
        { position: [4, 0, 0], vector: [5, 0, 0] },
      ],
      steers: 'follow',
      unit: 'N',
    },
    { type: 'tunable', path: 'follow/distance', value: 6.1, initial: 6.1, min: 1, max: 20, step: 0.5, unit: 'm' },
    { type: 'command', name: 'shake', takes: 'choice', choices: ['soft', 'hard'] },
    { type: 'zone', name: 'camera', budgetMs: 2 },
    { type: 'value', name: 'speed', unit: 'm/s' },
    { type: 'mark', time: 0.25, text: 'felt wrong' },
  ],
};

/** A recorded `everyCall`, in the shape of `EVERY_CALL`. */
export function withoutTimings({ messages, frames }) {
  const [{ duration: _, agentDuration: _ms, agentBytes: _bytes, zones, ...frame }] = frames;
  return {
    frame: { ...frame, zones: zones.map(({ name, depth }) => ({ name, depth })) },
    notes: messages.filter(({ type }) => type !== 'frame' && type !== 'hello').map(({ id: _id, ...note }) => note),
  };
}
