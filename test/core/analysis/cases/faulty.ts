import { multiply } from '../../../../core/math/quaternion';
import { add, distance, lerp, scale, subtract } from '../../../../core/math/vector';
import {
  aimed,
  around,
  BOOM,
  bare,
  box,
  CLOCKS,
  drift,
  EASES,
  exponential,
  FLOOR,
  facing,
  goodFollower,
  lookAt,
  mapFrames,
  mouse,
  perFrame,
  play,
  rounded,
  spring,
  tween,
  UNEVEN,
  wanderer,
  withoutGoal,
} from './models';

const HOME = [0, 1, 0];
const DOWN_THE_BOOM = lookAt(BOOM, [0, 0, 0]);
const anyDetail = (run, messages) => run.pick((all) => all, withoutGoal, bare)(messages);
const travel = (run, speed = run.between(3, 9)) => {
  const velocity = around([0, 0, 0], run.pick(90, 0, run.between(0, 360)), speed, 0);
  return (time) => add(HOME, scale(velocity, time));
};
const viewOf = (run) => run.pick(aimed, (position, subject) => ({ position, rotation: DOWN_THE_BOOM, subject }));

/** Gives true once, in the first frame after `time`. */
function once(time) {
  let done = false;
  return (now) => {
    const first = !done && now > time;
    done ||= first;
    return first;
  };
}

/** The finding must lie within `within` and be the only warning. `clocks` are those under which the fault shows. */
const fault = (rule, within, make, cause?, clocks = CLOCKS) => ({ rule, within, make, cause, clocks });
const STEADY = CLOCKS.filter((clock) => clock !== 'hitches');

export const FAULTY = {
  'NaN for a frame, then a jump': fault('invalid-transform', [1, 1.2], (run) => {
    const bad = once(1);
    return play(run, 2, (time) => ({
      ...aimed([time > 1 ? 3 : 0, 3, 6], HOME),
      ...(bad(time) && { position: [0, NaN, 6] }),
    }));
  }),
  'a quaternion lerped and not normalised': fault('invalid-transform', [1, 2], (run) =>
    play(run, 3, (time) => {
      const part = tween(EASES.linear, 1, 1)(time);
      return { position: BOOM, rotation: facing(0).map((value, i) => value + part * (facing(120)[i] - value)) };
    }),
  ),
  'idle time as one step': fault('time-step', [1, 9], (run) => {
    const [idle, seconds] = [once(1), run.between(1.1, 6)];
    const stalled = { ...run, nextDt: (frame, time) => (idle(time) ? seconds : run.nextDt(frame, time)) };
    const path = travel(run);
    return anyDetail(
      run,
      play(stalled, 9, (time) => aimed(add(path(time), BOOM), path(time))),
    );
  }),
  'milliseconds as seconds': fault(
    'time-step',
    [0, 4000],
    (run) => {
      const [path, hasWallClock] = [travel(run, 0.001), run.pick(true, false)];
      const scaled = { ...run, nextDt: (frame, time) => 1000 * run.nextDt(frame, time / 1000) };
      return play(scaled, 3000, (time, dt) => ({
        ...aimed(add(path(time), BOOM), path(time)),
        frame: hasWallClock && { wallDt: dt / 1000 },
      }));
    },
    'milliseconds',
  ),
  'a fixed step on another display': fault('time-step', [0, 4.2], (run) => {
    const ratio = run.pick(0.5, 2, 2.4);
    return play(run, 4, (_, dt) => ({ position: BOOM, frame: { wallDt: dt * ratio } }));
  }),
  'a jump while following': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, follower, view] = [
        travel(run, run.pick(0, 5, 30)),
        run.pick((goal) => goal, exponential(8)),
        viewOf(run),
      ];
      const jump = around([0, 0, 0], run.between(0, 360), run.between(0.9, 2.5), 0);
      const update = (time, dt) =>
        view(add(follower(add(path(time), BOOM), dt), scale(jump, Number(time > 2))), path(time));
      return anyDetail(run, play(run, 4, update));
    },
    undefined,
    STEADY,
  ),
  'a glitch of one frame': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, glitch, size] = [travel(run), once(2), run.between(0.6, 3)];
      return anyDetail(
        run,
        play(run, 4, (time) => aimed(add(path(time), [0, 2 + size * Number(glitch(time)), 6]), path(time))),
      );
    },
    undefined,
    STEADY,
  ),
  'a boom that springs back through a pillar': fault(
    'pop',
    [1.8, 2.2],
    (run) =>
      play(
        run,
        4,
        (time) => {
          const subject = [time - 2, 1, 0];
          const desiredPosition = add(subject, BOOM);
          const hit = time < 2 ? 0.4 : undefined;
          const position = lerp(subject, desiredPosition, hit ? 0.35 : 1);
          const stages = [
            { camera: 'main', name: 'follow', position: desiredPosition },
            { camera: 'main', name: 'collision', position },
          ];
          const rays = [{ name: 'boom', from: subject, to: desiredPosition, hit, material: hit && 'stone' }];
          return { ...aimed(position, subject), desiredPosition, frame: { stages, rays } };
        },
        [FLOOR, box('pillar', [-2, 3, 3], [4, 6, 1])],
      ),
    'collision',
  ),
  'a teleport with no cut': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, far] = [travel(run), run.between(3, 100)];
      const at = (time) => add(path(time), [time > 2 ? far : 0, 0, 0]);
      return play(run, 4, (time) => aimed(add(at(time), BOOM), at(time)));
    },
    'target',
  ),
  'a hint that is not blended': fault(
    'pop',
    [1.8, 2.2],
    (run) =>
      play(run, 4, (time) => ({
        ...aimed([0, 3, time > 2 ? 10 : 6], HOME),
        fov: time > 2 ? 45 : 60,
        frame: { hints: [{ name: 'vista', active: time > 2 }] },
      })),
    'hint',
  ),
  'a mouse spike': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [pan, spike, aiming] = [drift(run, 0.5), run.between(60, 150), run.pick(true, false)];
      return play(run, 4, (time) => ({
        position: BOOM,
        rotation: facing(20 * pan(time) + (time > 2 ? spike : 0)),
        aiming,
      }));
    },
    undefined,
    STEADY,
  ),
  'a target on a physics clock': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, follower, view] = [travel(run), goodFollower(run), viewOf(run)];
      const rate = run.hz === 30 ? run.pick(20, 25, 50) : run.pick(20, 30, 50);
      return play(run, 3, (time, dt) => {
        const subject = path(Math.floor(time * rate + 1e-6) / rate);
        return view(follower(add(subject, BOOM), dt), subject);
      });
    },
    'target-clock',
  ),
  'a camera one frame late': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, view] = [travel(run, run.between(5, 30)), viewOf(run)];
      return play(run, 3, (time, dt) => ({
        ...view(add(path(time - dt), BOOM), path(time - dt)),
        subject: path(time),
      }));
    },
    'update-order',
    UNEVEN,
  ),
  'a camera that is late in some frames': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const path = travel(run);
      return play(run, 3, (time, dt) => ({
        position: add(path(time - run.pick(0, dt)), BOOM),
        rotation: DOWN_THE_BOOM,
        subject: path(time),
      }));
    },
    'update-order',
    ['even'],
  ),
  'a fixed step in uneven frames': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, both] = [travel(run, run.between(5, 9)), run.pick(true, false)];
      const usual = (run.clock === 'vsync' ? 1.3 : 1) / run.hz;
      let assumed = 0;
      const messages = play(run, 3, (time) => {
        assumed += usual;
        return { position: add(path(assumed), BOOM), rotation: DOWN_THE_BOOM, subject: path(both ? assumed : time) };
      });
      return run.pick(messages, bare(messages));
    },
    'uneven-dt',
    UNEVEN,
  ),
  'a camera snapped to pixels': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [pixel, speed, follower] = [run.pick(1 / 16, 1 / 32, 0.05, 0.1), run.between(1, 5), goodFollower(run)];
      // At nearly a whole number of pixels a frame, rounding hardly shows.
      const pace = (Math.floor(speed / run.hz / pixel) + run.between(0.3, 0.7)) * pixel * run.hz;
      return play(run, 3, (time, dt) => {
        const subject = [pace * time, 1, 0];
        const position = follower([subject[0], 2, 10], dt).map((value) => Math.round(value / pixel) * pixel);
        return { position, rotation: facing(0), fov: undefined, orthoHeight: 11.25, subject };
      });
    },
    'rounding',
  ),
  '32-bit positions far from the origin': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const path = (time) => [3e5 + 4.3 * time, 1, 4e5 + 2.9 * time];
      return play(run, 3, (time) =>
        aimed(add(path(time), [0.51, 2, 3.3]).map(Math.fround), path(time).map(Math.fround)),
      );
    },
    'rounding',
    ['even', 'noisy', 'hitches'],
  ),
  'noise in the position': fault('jitter', [0.9, 4.2], (run) => {
    const [path, size, view] = [travel(run, run.pick(0, 3)), run.between(0.03, 0.1), viewOf(run)];
    const noise = (time) => [0, 0, 0].map(() => (time > 1 && time < 4 ? run.between(-size, size) : 0));
    return anyDetail(
      run,
      play(run, 5, (time) => view(add(add(path(time), BOOM), noise(time)), path(time))),
    );
  }),
  'noise in the rotation': fault('jitter', [0, 3.2], (run) => {
    const size = run.between(0.3, 1.5);
    return anyDetail(
      run,
      play(run, 3, () => ({ position: BOOM, rotation: facing(run.between(-size, size), run.between(-size, size)) })),
    );
  }),
  'an underdamped spring after a step': fault('oscillation', [0.9, 8.2], (run) => {
    const [follower, far, view] = [
      spring(run.between(5, 14), run.between(0.05, 0.35)),
      run.between(1.5, 3),
      viewOf(run),
    ];
    const messages = play(run, 8, (time, dt) => {
      const desiredPosition = [time > 1 ? far : 0, 3, 6];
      return { ...view(follower(desiredPosition, dt), HOME), desiredPosition };
    });
    return anyDetail(run, messages);
  }),
  'an underdamped spring behind a runner': fault('oscillation', [0.9, 7.2], (run) => {
    const [follower, path] = [spring(run.between(5, 10), run.between(0.05, 0.25)), travel(run, run.between(5, 9))];
    const stops = run.pick(2.5, Infinity);
    const messages = play(run, 7, (time, dt) => {
      const subject = path(Math.min(stops, Math.max(1, time)) - 1);
      return { ...aimed(follower(add(subject, BOOM), dt), subject), desiredPosition: add(subject, BOOM) };
    });
    // Without the target, only its speed shows the ringing, and uneven frames can drown that.
    return run.clock === 'even' ? anyDetail(run, messages) : run.pick(messages, withoutGoal(messages));
  }),
  'an underdamped spring behind a player who stops': fault('oscillation', [0, 6.2], (run) => {
    const [follower, walk] = [spring(run.between(7, 12), run.between(0.08, 0.2)), wanderer(run, 6)];
    let subject = HOME;
    return play(run, 6, (time, dt) => {
      if (time < 3) subject = add(walk(time, dt), [3 * time, 0, 0]);
      return { ...aimed(follower(add(subject, BOOM), dt), subject), desiredPosition: add(subject, BOOM) };
    });
  }),
  'a spring with no damping': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(5, 12), 0);
    return play(run, 6, (time, dt) => aimed(follower([time > 1 ? 1 : 0, 3, 6], dt), HOME));
  }),
  'a ringing turn': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(6, 12), run.between(0.1, 0.3));
    return bare(
      play(run, 6, (time, dt) => ({ position: BOOM, rotation: facing(follower([time > 1 ? 40 : 0, 0, 0], dt)[0]) })),
    );
  }),
  'a ringing zoom': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(6, 12), run.between(0.1, 0.3));
    return play(run, 6, (time, dt) => ({ position: BOOM, fov: follower([time > 1 ? 80 : 60, 0, 0], dt)[0] }));
  }),
  'gain × dt above 1': fault(
    'oscillation',
    [0.9, 3.2],
    (run) => {
      const follower = perFrame(run.between(1.6, 1.97));
      return anyDetail(
        run,
        play(run, 3, (time) => {
          const desiredPosition = [time > 1 ? 2 : 0, 3, 6];
          return { ...aimed(follower(desiredPosition), HOME), desiredPosition };
        }),
      );
    },
    'gain',
    ['even'],
  ),
  'collision fighting the follow': fault(
    'oscillation',
    [0, 5.2],
    (run) => {
      const [rate, path, pushedTo] = [run.between(2, 5), travel(run, run.pick(0, 2)), run.between(0.4, 0.6)];
      let boom = pushedTo;
      return play(run, 5, (time, dt) => {
        const subject = path(time);
        const desiredPosition = add(subject, BOOM);
        boom += (1 - boom) * (1 - Math.exp(-rate * dt));
        const hit = boom > 0.8 ? 0.8 : undefined;
        if (hit) boom = pushedTo;
        const rays = [{ name: 'boom', from: subject, to: desiredPosition, hit }];
        return { ...aimed(lerp(subject, desiredPosition, boom), subject), desiredPosition, frame: { rays } };
      });
    },
    'collision',
  ),
  'smoothing by the frame': fault(
    'frame-rate-dependent',
    [0, 5.2],
    (run) => {
      const [follower, walk] = [perFrame(run.between(0.04, 0.3)), run.pick(wanderer(run), travel(run))];
      const messages = play(run, 5, (time, dt) => {
        const subject = walk(time, dt);
        return { ...aimed(follower(add(subject, BOOM)), subject), desiredPosition: add(subject, BOOM) };
      });
      return run.pick(messages, withoutGoal(messages), rounded(messages, 4));
    },
    'per-frame-smoothing',
    [...UNEVEN, 'phases'],
  ),
  'smoothing by the frame while the frame rate sinks slowly': fault(
    'frame-rate-dependent',
    [0, 6.2],
    (run) => {
      const [follower, path] = [perFrame(run.between(0.08, 0.3)), travel(run)];
      const sinking = { ...run, nextDt: (_, time) => (1 + time / 8) / run.hz };
      return play(sinking, 6, (time) => ({
        ...aimed(follower(add(path(time), BOOM)), path(time)),
        desiredPosition: add(path(time), BOOM),
      }));
    },
    'per-frame-smoothing',
    ['even'],
  ),
  'turning by the frame': fault(
    'frame-rate-dependent',
    [0.4, 4.2],
    (run) => {
      const follower = perFrame(run.between(0.03, 0.1));
      return bare(
        play(run, 4, (time) => ({ position: BOOM, rotation: facing(follower([time > 0.5 ? 70 : 0, 0, 0])[0]) })),
      );
    },
    'per-frame-smoothing',
    UNEVEN,
  ),
  'yaw tweened across the seam': fault('long-way', [0.8, 3.2], (run) => {
    const [blend, gap] = [tween(run.pick(...Object.values(EASES)), 1, run.between(0.4, 2)), run.between(4, 70)];
    const way = run.pick(1, -1);
    const yawAt = (part) => way * (180 - gap / 2 - (360 - gap) * part);
    const pose = run.pick(
      (yaw) => aimed(around(HOME, yaw), HOME),
      (yaw) => ({ position: BOOM, rotation: facing(yaw, -10) }),
    );
    return anyDetail(
      run,
      play(run, 4, (time) => pose(yawAt(blend(time)))),
    );
  }),
  'yaw smoothed behind a player who turns past the seam': fault('long-way', [0.8, 3.5], (run) => {
    const [smooth, rate] = [exponential(run.between(3, 9)), run.between(8, 20)];
    let subject = HOME;
    const messages = play(run, 5, (time, dt) => {
      const heading = 180 + rate * (time - 1);
      subject = around(subject, heading, -4 * dt, 0);
      const [yaw] = smooth([heading > 180 ? heading - 360 : heading, 0, 0], dt);
      return { ...aimed(around(subject, yaw), subject), desiredPosition: around(subject, heading) };
    });
    return anyDetail(run, messages);
  }),
  'a look-at that passes over its target': fault(
    'twist',
    [1, 3],
    (run) => {
      const [miss, speed, height] = [run.pick(0, 0.01, 0.1, 0.4), run.between(2, 8), run.pick(8, -6)];
      return anyDetail(
        run,
        play(run, 4, (time) => aimed([miss, 1 + height, speed * (time - 2.001)], HOME)),
      );
    },
    'pole',
  ),
  'turns that add up': fault('roll', [0, 12.2], (run) => {
    let rotation = facing(0);
    const [size, rest] = [run.between(25, 45), run.pick(7, Infinity)];
    return play(run, 12, (time, dt) => {
      const pace = time < rest ? size * dt : 0;
      rotation = multiply(rotation, facing(pace * Math.cos(2 * time), pace * Math.sin(2 * time)));
      return { position: BOOM, rotation };
    });
  }),
  'a tilt that stays': fault('roll', [0.9, 6.2], (run) => {
    const [lean, angle, look, walk] = [
      tween(EASES.smooth, 1, 0.5),
      run.pick(-1, 1) * run.between(6, 40),
      mouse(run),
      wanderer(run),
    ];
    return play(run, 6, (time, dt) => ({
      position: walk(time, dt),
      rotation: facing(...look(time), angle * lean(time)),
    }));
  }),
  'a long fast spin': fault('fast-turn', [0.9, 4.2], (run) => {
    const [rate, seconds] = [run.between(300, 720), run.between(1.3, 3)];
    const spin = tween(EASES.linear, 1, seconds);
    return anyDetail(
      run,
      play(run, 5, (time) => aimed(around(HOME, rate * seconds * spin(time)), HOME)),
    );
  }),
  'a lens that snaps': fault(
    'fov-snap',
    [1.8, 2.2],
    (run) => {
      const [fov, path] = [run.pick(30, 50, 70, 90), travel(run)];
      const lens = run.pick(
        (value) => ({ fov: value }),
        (value) => ({ fov: undefined, orthoHeight: value / 5 }),
      );
      return play(run, 4, (time) => ({ ...aimed(add(path(time), BOOM), path(time)), ...lens(time > 2 ? fov : 60) }));
    },
    undefined,
    STEADY,
  ),
  'a wall in the way that the rays miss': fault(
    'occluded',
    [1, 4],
    (run) =>
      play(
        run,
        5,
        (time) => {
          const subject = [3 * time, 1, 0];
          const position = add(subject, BOOM);
          return { ...aimed(position, subject), frame: { rays: [{ name: 'sight', from: position, to: subject }] } };
        },
        [FLOOR, box('wall', [7.5, 3, 3], [run.between(4, 8), 6, 0.3])],
      ),
    'rays-miss',
  ),
  'blocked rays and no level': fault(
    'occluded',
    [1, 3.2],
    (run) =>
      play(run, 4, (time) => {
        const hit = time > 1 && time < 3 ? 0.5 : undefined;
        return {
          ...aimed(BOOM, HOME),
          frame: { rays: [{ name: 'sight', from: HOME, to: BOOM, hit, material: 'oak' }] },
        };
      }),
    'geometry',
  ),
  'a door that slides in front': fault(
    'occluded',
    [1, 4.2],
    (run) =>
      play(
        run,
        4,
        (time) => {
          const transforms = [
            {
              name: 'door',
              position: [6 - 6 * tween(EASES.smooth, 1, 0.5)(time), 2, 3],
              rotation: facing(90),
              scale: [1, 2, 2],
            },
          ];
          return { ...aimed([0, 3, 6], HOME), frame: { transforms } };
        },
        [box('door', [0, 0, 0], [0.2, 2, 2])],
      ),
    'geometry',
  ),
  'a target that walks out of the frame': fault('off-screen', [1, 5.2], (run) => {
    const lens = run.pick({}, { fov: undefined, orthoHeight: 7 });
    return play(run, 5, (time) => ({ position: [0, 1, 6], rotation: facing(0), ...lens, subject: [4 * time, 1, 0] }));
  }),
  'a camera through a wall': fault('clipping', [1.7, 2.6], (run) => {
    const [speed, thickness] = [run.between(3, 40), run.pick(0.02, 0.4, 1)];
    const at = (time) => [speed * (time - 2), 1, 0];
    const wall = box('wall', [thickness / 2, 3, 7], [thickness, 6, 3]);
    return anyDetail(
      run,
      play(run, 4, (time) => aimed(add(at(time), BOOM), at(time)), [FLOOR, wall]),
    );
  }),
  'a near plane that grazes a wall': fault('clipping', [0.9, 3.1], (run) =>
    play(run, 4, (time) => ({ position: [0, 2, -3 * time], rotation: facing(0), near: 0.3 }), [
      box('wall', [0.5 + run.between(0.05, 0.25), 3, -6], [1, 6, 5]),
    ]),
  ),
  'a near plane inside the target': fault(
    'clipping',
    [1, 4.2],
    (run) =>
      play(run, 4, (time) => ({
        ...aimed(lerp([0, 3, 6], [0, 1.2, 0.6], tween(EASES.smooth, 1, 1)(time)), HOME),
        near: 0.3,
      })),
    'too-close',
  ),
  'a camera past the bounds': fault('out-of-world', [1.9, 4.2], (run) =>
    play(run, 4, (time) => aimed([5 * time, 3, 6], [5 * time - 2, 1, 0]), [
      { type: 'bounds', min: [-10, 0, -10], max: [10, 9, 10] },
    ]),
  ),
  'a shot that starts inside a rock': fault(
    'out-of-world',
    [0, 3.2],
    (run) => play(run, 3, () => aimed([0, 3, 6], HOME), [FLOOR, box('rock', [0, 2, 7], [5, 6, 5])]),
    'inside-solid',
  ),
  'a speed limit below the speed of the player': fault(
    'too-far',
    [0.5, 8.2],
    (run) => {
      const [path, most] = [(time) => [8 * time, 1, -2 * time], run.between(2, 5)];
      let position = add(HOME, BOOM);
      return play(run, 8, (time, dt) => {
        const desiredPosition = add(path(time), BOOM);
        position = add(
          position,
          scale(subtract(desiredPosition, position), Math.min(1, (most * dt) / distance(desiredPosition, position))),
        );
        return { ...aimed(position, path(time)), desiredPosition };
      });
    },
    'slow-follow',
  ),
  'a tiny target': fault('too-far', [1, 5.2], (run) => play(run, 5, (time) => aimed([0, 3, 6], [0, 1, -25 * time]))),
  'two triggers that touch': fault('hint-thrash', [0.9, 3.3], (run) => {
    const [period, switchesCamera] = [run.between(0.15, 0.4), run.pick(true, false)];
    return play(run, 4, (time) => {
      const inside = time > 1 && time < 3 && Math.floor((time - 1) / period) % 2 === 0;
      const hints = [
        { name: 'hall', active: !inside },
        { name: 'nook', active: inside },
      ];
      return {
        ...aimed([0, 3, inside ? 4 : 6], HOME),
        ...(switchesCamera ? { name: inside ? 'a' : 'b' } : { frame: { hints } }),
      };
    });
  }),
  'a jump cut': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const [cut, angle, path] = [once(2), run.between(8, 25), travel(run, run.pick(0, 3))];
      return play(run, 4, (time) => ({
        ...aimed(around(path(time), time > 2 ? angle : 0), path(time)),
        cut: cut(time),
      }));
    },
    'jump-cut',
  ),
  'a cut across the path of a runner': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const angle = run.between(130, 230);
      return play(run, 4, (time) => ({
        ...aimed(around([4 * time, 1, 0], time > 2 ? angle : 0), [4 * time, 1, 0]),
        name: time > 2 ? 'b' : 'a',
      }));
    },
    'crossed-line',
  ),
  'a cut across a conversation': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const targets = [
        { name: 'player', position: HOME, radius: 0.5 },
        { name: 'guard', position: [2, 1, 0], radius: 0.5 },
      ];
      return play(run, 4, (time) => ({
        ...aimed(around(HOME, time > 2 ? 160 : -20), HOME),
        name: time > 2 ? 'b' : 'a',
        frame: { targets },
      }));
    },
    'crossed-line',
  ),
  'controls that follow a cut': fault(
    'control-flip',
    [1.8, 2.2],
    (run) => {
      const [cut, angle] = [once(2), run.between(70, 180)];
      return play(run, 4, (time) => {
        const yaw = time > 2 ? angle : 0;
        const controlFrames = [{ name: 'move', position: HOME, forward: around([0, 0, 0], yaw, -1, 0) }];
        return {
          ...aimed(around(HOME, yaw), HOME),
          cut: cut(time),
          frame: { inputs: [{ name: 'move', x: 0, y: 1 }], controlFrames },
        };
      });
    },
    'cut',
  ),
  'a fail-safe that cuts': fault(
    'fail-safe',
    [2, 2.2],
    (run) => {
      const fires = once(2);
      return play(run, 4, (time) => {
        const cut = fires(time);
        return {
          ...aimed(around(HOME, time > 2 ? 15 : 0), HOME),
          cut,
          frame: cut && { events: [{ name: 'fail-safe', text: 'lost' }] },
        };
      });
    },
    'reported',
  ),
  'a slow zone': fault('over-budget', [1, 2], (run) =>
    mapFrames(
      play(run, 3, () => ({ position: BOOM }), [{ type: 'zone', name: 'camera', budgetMs: 1 }]),
      (frame) => ({
        ...frame,
        zones: [{ name: 'camera', duration: frame.time > 1 && frame.time < 2 ? 2.5 : 0.4 }],
      }),
    ),
  ),
};
