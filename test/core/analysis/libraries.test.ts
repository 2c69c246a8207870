import CameraControls from 'camera-controls';
import * as THREE from 'three';
import { FirstPersonControls } from 'three/addons/controls/FirstPersonControls.js';
import { FlyControls } from 'three/addons/controls/FlyControls.js';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { describe, expect, test, vi } from 'vitest';
import { analyse, bare, conditions, mouse, play, RADIANS, wanderer } from './cases/models';

vi.stubGlobal('DOMRect', class {});
CameraControls.install({ THREE });

function newCamera() {
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.1, 500);
  camera.position.set(0, 2, 6);
  return camera;
}

const poseOf = (camera) => ({ position: camera.position.toArray(), rotation: camera.quaternion.toArray() });
const rulesOf = (messages) => analyse(messages).findings.map(({ rule }) => rule);

/** Plays camera-controls, giving it each order at its time. */
function controlled(run, seconds, orders, each = () => {}) {
  const camera = newCamera();
  const controls = new CameraControls(camera);
  const waiting = Object.entries(orders).sort(([a], [b]) => a - b);
  return play(run, seconds, (time, dt) => {
    if (time > waiting[0]?.[0]) waiting.shift()[1](controls);
    each(controls, time, dt);
    controls.update(dt);
    return {
      ...poseOf(camera),
      lookAt: controls.getTarget(new THREE.Vector3(), false).toArray(),
      desiredPosition: controls.getPosition(new THREE.Vector3(), true).toArray(),
    };
  });
}

function orbited(run, damped, steer) {
  const camera = newCamera();
  const controls = new OrbitControls(camera);
  controls.enableDamping = damped;
  return play(run, 6, (time, dt) => {
    steer(controls, time, dt);
    controls.update(dt);
    return { ...poseOf(camera), lookAt: controls.target.toArray() };
  });
}

function dragging(run) {
  const hand = mouse(run);
  let last = 0;
  return (time) => {
    const [yaw] = hand(time);
    const step = (yaw - last) * RADIANS;
    last = yaw;
    return step / 2;
  };
}

describe.each([
  [30, 'even'],
  [60, 'even'],
  [60, 'noisy'],
  [144, 'vsync'],
])('at %i Hz with %s frames', (hz, clock) => {
  const run = () => conditions(hz + Number(process.env.SEED ?? 0), hz, clock);
  const expectRules = (messages, rules) => {
    expect(rulesOf(messages)).toEqual(rules);
    expect(rulesOf(bare(messages))).toEqual(rules);
  };

  test("camera-controls' transitions are quiet", () => {
    const orders = {
      0.5: (controls) => controls.rotate(2.5, 0.2, true),
      1.2: (controls) => controls.dollyTo(20, true),
      2: (controls) => controls.truck(6, -2, true),
      2.3: (controls) => controls.rotate(-2, -0.5, true),
      4: (controls) => controls.moveTo(30, 2, -10, true),
      5: (controls) => controls.dollyTo(3, true),
    };
    expectRules(controlled(run(), 7, orders), []);
  });

  test('camera-controls is quiet when dragged, and when it follows a player', () => {
    const [drag, walk] = [dragging(run()), wanderer(run())];
    expectRules(
      controlled(run(), 6, {}, (controls, time) => controls.rotate(drag(time), 0, true)),
      [],
    );
    expectRules(
      controlled(run(), 6, {}, (controls, time, dt) => controls.moveTo(...walk(time, dt), true)),
      [],
    );
  });

  test('camera-controls goes the long way to an angle that is not wrapped', () => {
    expectRules(controlled(run(), 4, { 1: (controls) => controls.rotateAzimuthTo(340 * RADIANS, true) }), ['long-way']);
  });

  test('camera-controls pops when it is told not to ease', () => {
    expectRules(controlled(run(), 2, { 1: (controls) => controls.rotate(0.5, 0, false) }), ['pop']);
  });

  test('OrbitControls is quiet when dragged or turning by itself', () => {
    const drag = dragging(run());
    expectRules(
      orbited(run(), false, (controls, time) => controls._rotateLeft(drag(time))),
      [],
    );
    expectRules(
      orbited(run(), false, (controls) => Object.assign(controls, { autoRotate: true, autoRotateSpeed: 8 })),
      [],
    );
  });

  test("OrbitControls' damping counts frames, which shows only when they vary", () => {
    const drag = dragging(run());
    const messages = orbited(run(), true, (controls, time) => controls._rotateLeft(time < 2 ? drag(time) : 0));
    expectRules(messages, clock === 'even' ? [] : ['frame-rate-dependent']);
  });

  test('FirstPersonControls keeps the horizon level', () => {
    const camera = newCamera();
    const controls = Object.assign(new FirstPersonControls(camera), {
      autoForward: true,
      movementSpeed: 5,
      lookSpeed: 0.2,
    });
    const messages = play(run(), 6, (time, dt) => {
      Object.assign(controls, {
        _pointerX: 300 * Math.sin(time),
        _pointerY: 60 * Math.cos(2 * time),
        mouseDragOn: true,
      });
      controls.update(dt);
      return poseOf(camera);
    });
    expect(analyse(messages).summary.peakTurnRate).toBeGreaterThan(20);
    expectRules(messages, []);
  });

  test('FlyControls tilts the horizon when it yaws after pitching', () => {
    const camera = newCamera();
    const controls = Object.assign(new FlyControls(camera), { rollSpeed: 0.25 });
    const messages = play(run(), 6, (time, dt) => {
      controls._rotationVector.set(Number(time < 1), Number(time > 1 && time < 2), 0);
      controls.update(dt);
      return poseOf(camera);
    });
    expectRules(messages, ['roll']);
  });
});
