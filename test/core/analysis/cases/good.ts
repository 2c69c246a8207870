import { add, lerp, scale } from '../../../../core/math/vector';
import { LOOK_ALIKES } from './look-alikes';
import {
  aimed,
  anyDetail,
  around,
  BOOM,
  bare,
  box,
  drift,
  EASES,
  exponential,
  FLOOR,
  facing,
  goodFollower,
  HOME,
  lookAt,
  mapFrames,
  mouse,
  play,
  RADIANS,
  rounded,
  spring,
  tween,
  wanderer,
} from './models';

const anyEase = (run) => run.pick(...Object.values(EASES));

function follow(run, seconds = 8) {
  const [walk, follower] = [wanderer(run), goodFollower(run)];
  const fixed = run.pick(undefined, lookAt(BOOM, [0, 0, 0]));
  return play(
    run,
    seconds,
    (time, dt) => {
      const subject = walk(time, dt);
      const desiredPosition = add(subject, BOOM);
      return { ...aimed(follower(desiredPosition, dt), subject), desiredPosition, ...(fixed && { rotation: fixed }) };
    },
    [FLOOR],
  );
}

function mouseLook(run, aiming, pose) {
  const [look, walk] = [mouse(run), wanderer(run, run.pick(0, 4))];
  return play(run, 8, (time, dt) => ({ ...pose(walk(time, dt), ...look(time), time), ...(aiming && { aiming }) }));
}

function firstPerson(run) {
  const [bob, hasBody] = [run.between(0, 0.05), run.pick(true, false)];
  return (body, yaw, pitch, time) => ({
    position: add(body, [0, 0.6 + bob * Math.abs(Math.sin(6 * time)), 0]),
    rotation: facing(yaw, pitch),
    subject: hasBody ? body : undefined,
  });
}

const overTheShoulder = (body, yaw, pitch) => aimed(around(body, yaw, 5, 2 + pitch / 20), body);

/** Cameras with nothing wrong. Each takes the conditions of a run, and gives its messages. */
export const GOOD = {
  'a follow camera': (run) => anyDetail(run, follow(run)),
  'a log with few decimals': (run) => rounded(anyDetail(run, follow(run)), run.pick(3, 4, 5)),
  'positions to the centimetre': (run) =>
    mapFrames(bare(follow(run)), (frame) => ({
      ...frame,
      cameras: [{ ...frame.cameras[0], position: rounded(frame.cameras[0].position, 2) }],
    })),
  'a sparse log': (run) => {
    const every = Math.round(run.hz * run.pick(0.1, 0.2, 0.5, 1.5));
    return anyDetail(run, follow(run, 20)).filter((each, i) => each.type !== 'frame' || i % every === 0);
  },
  'dropped frames': (run) => {
    const messages = follow(run);
    const lost = messages.splice(2 * run.hz, 2 * run.hz).length;
    messages[2 * run.hz].dropped = lost;
    return messages;
  },
  'pauses and slow motion': (run) => {
    let count = 0;
    const slowed = { ...run, nextDt: (frame, time) => run.nextDt(frame, time) * (time > 1 && time < 1.5 ? 0.1 : 1) };
    return mapFrames(follow(slowed, 4), (frame) => {
      const timeScale = frame.time - frame.dt > 1 && frame.time - frame.dt < 1.5 ? 0.1 : 1;
      const held = count++ % 50 < 15 && frame.time > 2;
      return { ...frame, timeScale, held, wallDt: held ? 3 : frame.dt / timeScale };
    });
  },
  'a fast vehicle': (run) => {
    const [speed, steering, follower] = [
      run.between(30, 90),
      drift(run, 0.3),
      run.pick(exponential(run.between(4, 12)), spring(12, 1), (goal) => goal),
    ];
    const banks = run.pick(0, 0.3);
    let [subject, yaw] = [HOME, 0];
    const messages = play(run, 8, (time, dt) => {
      const rate = 25 * steering(time);
      subject = around(subject, yaw + (rate * dt) / 2, -speed * Math.min(1, time / 2) * dt, 0);
      yaw += rate * dt;
      const desiredPosition = around(subject, yaw, 7);
      const view = aimed(follower(desiredPosition, dt), subject);
      const targets = [{ name: 'player', position: subject, radius: 2 }];
      return {
        ...view,
        ...(banks && { rotation: facing(yaw, -10, banks * rate) }),
        desiredPosition,
        frame: { targets },
      };
    });
    return anyDetail(run, messages);
  },
  'a car doing most of a circle': (run) => {
    const turn = tween(EASES.smooth, 1, run.between(2.5, 3.5));
    let subject = HOME;
    return play(run, 6, (time, dt) => {
      subject = around(subject, 330 * turn(time - dt / 2), -12 * dt, 0);
      return aimed(around(subject, 330 * turn(time)), subject);
    });
  },
  'a brisk eased move': (run) => {
    const [move, yaw, radius] = [
      tween(anyEase(run), 1, run.between(0.25, 1)),
      run.between(-170, 170),
      run.between(3, 14),
    ];
    const fov = run.between(35, 90);
    const pose = (part) => ({
      ...aimed(around(HOME, yaw * part, 6 + (radius - 6) * part), HOME),
      fov: 60 + (fov - 60) * part,
    });
    return anyDetail(
      run,
      play(run, 3, (time) => pose(move(time))),
    );
  },
  'a smoothed step to a far goal': (run) => {
    const [follower, far] = [
      run.pick(exponential(run.between(3, 16)), spring(run.between(5, 25), 1)),
      run.between(1, 60),
    ];
    const messages = play(run, 4, (time, dt) => {
      const desiredPosition = [time > 1 ? far : 0, 3, 6];
      return { position: follower(desiredPosition, dt), rotation: facing(0), desiredPosition };
    });
    return anyDetail(run, messages);
  },
  'an ease that goes a little past': (run) => {
    const move = tween((t) => 1 + 2.70158 * (t - 1) ** 3 + 1.70158 * (t - 1) ** 2, 1, run.between(0.4, 1));
    return play(run, 3, (time) => ({ position: [5 * move(time), 3, 6], desiredPosition: [time > 1 ? 5 : 0, 3, 6] }));
  },
  'first person, aiming declared': (run) => mouseLook(run, true, firstPerson(run)),
  'first person, aiming not declared': (run) => anyDetail(run, mouseLook(run, false, firstPerson(run))),
  'a mouse orbit, aiming declared': (run) => mouseLook(run, true, overTheShoulder),
  'a mouse orbit, aiming not declared': (run) => anyDetail(run, mouseLook(run, false, overTheShoulder)),
  "the player's own wild spin": (run) => {
    const [spin, angle] = [tween(anyEase(run), 1, run.between(0.8, 2)), run.pick(340, 900)];
    return play(run, 4, (time) => ({ ...aimed(around(HOME, angle * spin(time)), HOME), aiming: true }));
  },
  'a slow orbit': (run) => {
    const [orbit, angle] = [
      tween(run.pick(EASES.linear, EASES.smooth), 0.5, run.between(3.5, 6)),
      run.pick(270, 340, 360, 400),
    ];
    return anyDetail(
      run,
      play(run, 7, (time) => aimed(around(HOME, angle * orbit(time)), HOME)),
    );
  },
  'a smoothed orbit that leads its goal round': (run) => {
    const [orbit, smooth] = [tween(EASES.linear, 0.5, run.between(1.9, 2.4)), exponential(run.between(5, 12))];
    return play(run, 5, (time, dt) => ({
      ...aimed(around(HOME, smooth([330 * orbit(time), 0, 0], dt)[0]), HOME),
      desiredPosition: around(HOME, 330 * orbit(time)),
    }));
  },
  'a side-scroller with a dead zone': (run) => {
    const [walk, follower] = [wanderer(run), goodFollower(run)];
    let x = 0;
    const messages = play(run, 8, (time, dt) => {
      const [along, up] = walk(time, dt);
      x = Math.min(along + 1, Math.max(along - 1, x));
      const position = follower([x, 2, 10], dt);
      return { position, rotation: facing(0), fov: undefined, orthoHeight: 12, subject: [along, up, 0] };
    });
    return anyDetail(run, messages);
  },
  'a player who strafes or hops in rhythm': (run) => {
    const [hertz, size, follower, hops] = [
      run.between(0.5, 2),
      run.between(0.3, 1.5),
      goodFollower(run),
      run.pick(0, 1),
    ];
    const messages = play(run, 7, (time, dt) => {
      const wave = size * Math.sin(2 * Math.PI * hertz * time);
      const subject = hops ? [3 * time, 1 + Math.abs(size * Math.sin(Math.PI * hertz * time)), 0] : [wave, 1, 0];
      return { ...aimed(follower(add(subject, BOOM), dt), subject), desiredPosition: add(subject, BOOM) };
    });
    return anyDetail(run, messages);
  },
  'pixel art that snaps the camera and the player together': (run) => {
    const speed = run.between(20, 200);
    return play(run, 4, (time) => {
      const subject = [Math.round(speed * time), 16, 0];
      const targets = [{ name: 'player', position: subject, radius: 8 }];
      return {
        position: add(subject, [0, 20, 100]),
        rotation: facing(0),
        orthoHeight: 180,
        subject,
        frame: { targets },
      };
    });
  },
  'a flat game measured in pixels': (run) => {
    const [walk, follower] = [wanderer(run), goodFollower(run)];
    return play(run, 6, (time, dt) => {
      const [x, y] = scale(walk(time, dt), 32);
      const desiredPosition = [x, y, 0];
      const targets = [{ name: 'player', position: desiredPosition, radius: 16 }];
      return {
        position: follower(desiredPosition, dt),
        rotation: facing(0),
        orthoHeight: 540,
        desiredPosition,
        frame: { targets },
      };
    });
  },
  'a hand-held camera': (run) => {
    const slow = [0, 1, 2, 3, 4, 5].map(() => drift(run, 0.8));
    const quick = [0, 1, 2, 3, 4, 5].map(() => drift(run, 7));
    const sway = (i, time, size) => size * slow[i](time) + (size / 40) * quick[i](time);
    const subject = run.pick(undefined, [0, 1.5, -4]);
    return play(run, 15, (time) => ({
      position: [sway(0, time, 0.2), 1.6 + sway(1, time, 0.08), sway(2, time, 0.2)],
      rotation: facing(sway(3, time, 8), sway(4, time, 5), sway(5, time, 3)),
      subject,
    }));
  },
  'declared shake': (run) =>
    mapFrames(follow(run, 3), (frame) => ({
      ...frame,
      cameras: [{ ...frame.cameras[0], shakePosition: [run.between(-0.3, 0.3), run.between(-0.3, 0.3), 0] }],
    })),
  'a burst of shake in the pose': (run) => {
    const [hertz, size, fade] = [run.between(6, 14), run.between(0.03, 0.12), run.between(3, 8)];
    const wave = (time) => (time > 0 ? size * Math.exp(-fade * time) * Math.sin(2 * Math.PI * hertz * time) : 0);
    return anyDetail(
      run,
      play(run, 4, (time) => ({ position: [wave(time - 1), 3, 6], rotation: facing(0, -15), subject: HOME })),
    );
  },
  'a teleport with a cut': (run) => {
    let [follower, there] = [goodFollower(run), false];
    return play(run, 4, (time, dt) => {
      const cut = !there && time > 2;
      if (cut) [follower, there] = [goodFollower(run), true];
      const subject = [3 * time + (there ? 80 : 0), 1, 0];
      return { ...aimed(follower(add(subject, BOOM), dt), subject), cut };
    });
  },
  'cuts between good angles': (run) =>
    play(run, 6, (time) => {
      const subject = [3 * time, 1, 0];
      const shot = Math.floor(time / 1.5);
      return {
        ...aimed(around(subject, [-50, 0, 55, -10, 40][shot]), subject),
        name: `shot ${shot % 2}`,
        fov: 40 + 20 * (shot % 2),
      };
    }),
  'a blend to another subject and a handover': (run) => {
    const blend = tween(EASES.smooth, 1, run.between(0.7, 2));
    return play(run, 5, (time) => {
      const weight = blend(time);
      const position = lerp([0, 3, 6], [20, 5, 6], weight);
      const view = { position, rotation: lookAt(position, lerp(HOME, [30, 1, 0], weight)) };
      const targets = [
        { name: 'player', position: HOME, radius: 0.5 },
        { name: 'gate', position: [30, 1, 0], radius: 1 },
      ];
      const name = weight === 0 ? 'follow' : weight < 1 ? 'blend' : 'gate';
      return { ...view, name, target: weight > 0 ? 'gate' : 'player', blendWeight: weight, frame: { targets } };
    });
  },
  'a steered top-down view': (run) => {
    const [turn, pitch] = [tween(EASES.smooth, 1, run.between(0.6, 2)), run.pick(-90, -85, -75)];
    return play(run, 4, (time) => ({
      position: [time, 20, 0],
      rotation: facing(170 * turn(time), pitch),
      subject: [time, 1, 0],
    }));
  },
  'pillars, foliage and a near wall': (run) => {
    const speed = run.between(3, 7);
    const pillars = [4, 12, 20].map((x) => box(`pillar ${x}`, [x, 3, 3], [1.2, 6, 1]));
    const leaves = box('leaves', [15, 3, 5], [10, 6, 3], { blocksCamera: false, blocksSight: false });
    const wall = box('wall', [10, 3, 6.8], [60, 6, 1]);
    const update = (time) => aimed(add([speed * time, 1, 0], BOOM), [speed * time, 1, 0]);
    return play(run, 6, update, [FLOOR, ...pillars, leaves, wall]);
  },
  'a room modelled as one box, and a body of its own': (run) => {
    const notes = [box('room', [0, 4, 0], [60, 8, 60]), box('hero mesh', [0, 0, 0], [1.4, 2, 1.4])];
    return play(
      run,
      4,
      (time) => {
        const subject = [2 * time, 1, 0];
        return {
          ...aimed(add(subject, BOOM), subject),
          frame: { transforms: [{ name: 'hero mesh', position: subject }] },
        };
      },
      notes,
    );
  },
  'a boom held in by a wall, and whiskers that hit': (run) => {
    const pull = tween(EASES.smooth, 1, 0.3);
    return play(run, 5, (time) => {
      const desiredPosition = [0, 4, 10];
      const position = lerp(desiredPosition, HOME, 0.75 * pull(time));
      const rays = [
        { name: 'boom', from: HOME, to: desiredPosition, hit: time > 1 ? 0.3 : undefined },
        { name: 'whisker', from: position, to: add(position, [3, 0, -3]), hit: 0.4 },
      ];
      return { ...aimed(position, HOME), desiredPosition, frame: { rays } };
    });
  },
  'a walk through a row of hints': (run) =>
    play(run, 4, (time) => {
      const winner = time < 2 ? `volume ${Math.floor(time / 0.3)}` : time > 3 && time < 3.3 ? 'doorway' : 'hall';
      return { ...aimed(BOOM, HOME), frame: { hints: [{ name: winner, active: true }] } };
    }),
  'a control frame that turns slowly, or with the stick let go': (run) =>
    play(run, 4, (time) => {
      const forward = around([0, 0, 0], 70 * time + (time > 2 ? 180 : 0), 1, 0);
      const inputs = [{ name: 'move', x: 0, y: Math.abs(time - 2) < 0.2 ? 0 : 1 }];
      return { ...aimed(BOOM, HOME), frame: { inputs, controlFrames: [{ name: 'move', position: HOME, forward }] } };
    }),
  'a drone logged every second or two': (run) => {
    const [yaw, pitch, x] = [drift(run, 0.3), drift(run, 0.3), drift(run, 0.2)];
    const sparse = { ...run, nextDt: () => run.between(1, 2) };
    return bare(
      play(sparse, 300, (time) => ({
        position: [10 * x(time), 30, time],
        rotation: facing(40 * yaw(time), 3 * pitch(time)),
      })),
    );
  },
  'a zone that the system interrupts now and then': (run) => {
    let count = 0;
    const update = () => ({ position: BOOM, frame: { zones: [{ name: 'camera', duration: count++ % 7 ? 0.4 : 9 }] } });
    return play(run, 3, update, [{ type: 'zone', name: 'camera', budgetMs: 1 }]);
  },
  'a lean that comes back': (run) => {
    const lean = (time) => 15 * Math.sin(180 * RADIANS * tween(EASES.linear, 1, 1.5)(time));
    return play(run, 5, (time) => ({ position: BOOM, rotation: facing(20 * time, -20, lean(time)) }));
  },
  ...LOOK_ALIKES,
};
