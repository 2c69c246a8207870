import { multiply, rotate } from '../../../../core/math/quaternion';
import { add, lerp, scale } from '../../../../core/math/vector';
import { aimed, around, box, EASES, FLOOR, facing, HOME, mouse, play, tween } from './models';

/** A wall across +z. A boom of 5 m that swings from -z to +z meets it. */
export const WALL_Z = 2.5;
export const WALL = box('wall', [0, 4, WALL_Z + 1], [60, 8, 2]);

/**
 * The player swings a boom round to the wall and back. `lengthOf(free, dt, time)` gives the boom's length from what its
 * ray leaves free.
 */
export function swungAtWall(run, lengthOf, { hasRay = true, near = 0.1, seconds = 2 } = {}) {
  const [there, back] = [tween(EASES.smooth, 0.5, seconds), tween(EASES.smooth, 1.5 + seconds, seconds)];
  const update = (time, dt) => {
    const full = around(HOME, 180 - 170 * (there(time) - back(time)), 4.8, 1.4);
    const hit = full[2] > WALL_Z ? WALL_Z / full[2] : undefined;
    const position = lerp(HOME, full, lengthOf(full[2] > 0 ? (5 * WALL_Z) / full[2] : Infinity, dt, time) / 5);
    const rays = (hasRay instanceof Function ? hasRay(time) : hasRay)
      ? [{ name: 'boom', from: HOME, to: full, hit, material: hit && 'wall' }]
      : undefined;
    return { ...aimed(position, HOME), near, aiming: true, frame: { rays } };
  };
  return play(run, 2 * seconds + 2.5, update, [FLOOR, WALL]);
}

/** A camera fixed to a vehicle, as an adapter reports it. `poseOf(time)` gives the vehicle's position and rotation. */
export function bolted(run, seconds, poseOf, offset = [0, 1, 4], look = facing(0, -10)) {
  const hasStages = run.pick(true, false);
  return play(run, seconds, (time) => {
    const [subject, turned] = poseOf(time);
    const [position, rotation] = [add(subject, rotate(turned, offset)), multiply(turned, look)];
    const stages = [
      { camera: 'main', name: 'car', position: subject, rotation: turned },
      { camera: 'main', name: 'camera', position, rotation },
    ];
    return { position, rotation, subject, frame: hasStages && { stages } };
  });
}

/** First person with the mouse recorded. `turnOf(pixels, dt, time)` gives the degrees that a frame turns. */
export function withMouse(run, seconds, turnOf, isRecorded = true) {
  const hand = mouse(run);
  let [last, yaw] = [0, 0];
  return play(run, seconds, (time, dt) => {
    const at = Math.round(10 * hand(time)[0]);
    const pixels = at - last;
    last = at;
    yaw -= turnOf(pixels, dt, time);
    const values = { 'input/mouse': [pixels, 0], 'player input': 'mouse' };
    return { position: [0, 1.7, 0], rotation: facing(yaw), aiming: true, frame: isRecorded && { values } };
  });
}

/** A walk up five stairs in first person. `eyeOf(place, dt)` follows the body. */
export function upStairs(run, eyeOf) {
  const [rise, speed, turning] = [run.pick(0.2, 0.25, 0.4), run.between(2, 4), run.pick(0, 60)];
  return play(run, 4, (time, dt) => {
    const stairs = Math.min(5, Math.max(0, Math.floor((time - 1) / 0.28) + 1));
    const [, height] = eyeOf([0, 1.7 + rise * stairs, 0], dt);
    return { position: [0, height, -speed * time], rotation: facing(turning * time, -5), aiming: turning > 0 };
  });
}

/** Bursts of shake at 1, 2.5 and 4 s. `poseOf(rest, shake)` gives the camera's position. */
export function shaken(run, poseOf, subjectAt = (_) => HOME) {
  const rest = add(HOME, [0, 2, 6]);
  const lean = around([0, 0, 0], run.between(0, 360), 0.03, 0);
  let count = 0;
  return play(run, 5.5, (time) => {
    const isOn = time > 1 && (time - 1) % 1.5 < 0.45 && time < 5;
    const shake = isOn
      ? add(scale([1, 0.5, 0], (count++ % 2 ? 0.04 : -0.04) * run.between(0.7, 1)), scale(lean, 12 / run.hz))
      : [0, 0, 0];
    return { position: poseOf(rest, shake), rotation: aimed(rest, HOME).rotation, subject: subjectAt(time) };
  });
}

/** A run as it reads when a Z-up file is taken for Y-up. */
export const misread = (messages) =>
  messages.map((each) => {
    if (each.type !== 'frame') return each;
    const quarter = facing(0, 90);
    const [{ position, rotation }] = each.cameras;
    const camera = { name: 'main', position: rotate(quarter, position), rotation: multiply(quarter, rotation) };
    return { type: 'frame', time: each.time, cameras: [camera] };
  });
