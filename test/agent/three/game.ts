import * as THREE from 'three';
import { afterEach, vi } from 'vitest';
import { attach } from '../../../agent/three/index';
import { decodeBatch } from '../../../core/block/batch';
import { unpackFlight } from '../../../protocol/flight';

export function box(name, x, material = {}) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(material));
  mesh.position.x = x;
  return Object.assign(mesh, { name });
}

const cleanups = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** Real three.js objects in a browser whose frames and clock the test turns by hand. Nothing is drawn. */
export function startGame(options = {}, three = THREE) {
  let realMs = 1000;
  let lastId = 0;
  let obey: (event: { data: string }) => void;
  const requests = new Map();
  const errors = [];
  vi.stubGlobal('performance', { now: () => realMs });
  vi.spyOn(Date, 'now').mockImplementation(() => 1e12 + realMs);
  vi.stubGlobal('reportError', (error) => errors.push(error));
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.set(++lastId, callback) && lastId);
  vi.stubGlobal('cancelAnimationFrame', (id) => requests.delete(id));
  class NoHub {
    addEventListener(type, listener) {
      if (type === 'message') obey = listener;
    }
    close() {}
  }
  vi.stubGlobal('WebSocket', NoHub);
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('document', Object.assign(new EventTarget(), { pointerLockElement: null }));
  vi.spyOn(console, 'warn').mockImplementation(() => {});

  const scene = new three.Scene();
  const camera = new three.PerspectiveCamera();
  const renderer = { render: (world, eye) => [world, eye].map((object) => object.updateMatrixWorld()) };
  const scope = attach({ renderer, scene, camera, ...options });
  cleanups.push(() => scope.close(0));
  const messages = () => unpackFlight(scope.flightRecording()).messages;
  const notes = (type) => messages().flatMap((each) => (each.includes(`"type":"${type}"`) ? [JSON.parse(each)] : []));

  return {
    scope,
    renderer,
    scene,
    camera,
    errors,
    fire: (type, fields) => page.dispatchEvent(Object.assign(new Event(type), fields)),
    notes,
    detach: () => void scope.close(0),
    draw: () => renderer.render(scene, camera),
    order: (order) => obey({ data: JSON.stringify(order) }),
    frames: () => messages().flatMap((each) => (typeof each === 'string' ? [] : decodeBatch(each))),
    meshes: () =>
      Object.fromEntries(notes('mesh').flatMap((mesh) => (mesh.positions.length ? [[mesh.name, mesh]] : []))),
    wait: (ms) => (realMs += ms),
    loop(update) {
      requestAnimationFrame(function frame(timeMs) {
        requestAnimationFrame(frame);
        update(timeMs);
      });
    },
    tick(count = 1) {
      for (let i = 0; i < count; i++) {
        realMs += 20;
        for (const [id, callback] of [...requests]) if (requests.delete(id)) callback(realMs);
      }
    },
  };
}
