import type { Scope } from 'camscope/agent';
import { type CameraPathData, createCameraPath } from 'camscope/curves';
import { MOTIONS, type Motion } from '../camera/motion';
import { HANDOVERS, type Handover } from '../camera/names';
import { type Vec, vec } from '../math/vector';
import { AIDS, type Aids } from '../world/aids';
import cutscene from '../world/cutscene.json' with { type: 'json' };
import { HINT_NAMES, HINTS, type HintName } from '../world/hints';
import { TOWER } from '../world/level';
import type { Volume } from '../world/volume';
import { FAULT_CHOICES, type Fault } from './faults';

/** What a designer tunes. The simulation reads it and never writes it. */
export interface Settings {
  demo: { fault: Fault };
  player: { speed: number };
  follow: Motion & { distance: number; pitch: number; fov: number; offset: Vec; swing: number; whiskers: boolean };
  collision: { enabled: boolean; radius: number; easeOut: number };
  blend: { handover: Handover; seconds: number; transitionSeconds: number };
  stairs: { position: Vec };
  tower: { distance: number; height: number; center: Vec; minRadius: number };
  duel: { angle: number; padding: number };
  side: { height: number; deadZone: { x: number; y: number } };
  shake: { strength: number };
  failSafes: { enabled: boolean };
  cutscene: CameraPathData;
  aids: Aids;
  volumes: Partial<Record<HintName, Volume>>;
}

export function defaultSettings(): Settings {
  return {
    demo: { fault: 'none' },
    player: { speed: 4.5 },
    follow: {
      distance: 6,
      pitch: 18,
      fov: 55,
      offset: vec(0, 0, 0),
      swing: 60,
      whiskers: true,
      motion: 'spring',
      lag: 0.22,
      damping: 1,
      maxSpeed: 40,
    },
    collision: { enabled: true, radius: 0.3, easeOut: 0.7 },
    blend: { handover: 'blend', seconds: 1.6, transitionSeconds: 0.9 },
    stairs: { position: vec(12, 6, -41.5) },
    tower: { distance: 6.5, height: 2.6, center: { ...TOWER }, minRadius: 9 },
    duel: { angle: 50, padding: 2.5 },
    side: { height: 8, deadZone: { x: 2.5, y: 3 } },
    shake: { strength: 1 },
    failSafes: { enabled: true },
    cutscene: structuredClone(cutscene) as CameraPathData,
    aids: structuredClone(AIDS),
    volumes: Object.fromEntries(
      HINT_NAMES.flatMap((name) => {
        const { when } = HINTS[name];
        return 'volume' in when ? [[name, structuredClone(when.volume)]] : [];
      }),
    ),
  };
}

export function offerForTuning(scope: Scope, settings: Settings): void {
  scope.tune('follow', settings.follow, {
    distance: { min: 1, max: 20, unit: 'm' },
    pitch: { min: -10, max: 60, unit: '°' },
    fov: { min: 25, max: 100, unit: '°' },
    offset: { min: -1.5, max: 1.5, unit: 'm' },
    swing: { min: 0, max: 180, unit: '°/s' },
    whiskers: {},
    motion: { choices: MOTIONS },
    lag: { min: 0.02, max: 1.5, unit: 's' },
    damping: { min: 0.1, max: 2, when: { motion: ['spring', 'pid'] } },
    maxSpeed: { min: 1, max: 60, unit: 'm/s' },
  });
  scope.tune('demo', settings.demo, { fault: { choices: FAULT_CHOICES } });
  scope.tune('player', settings.player, { speed: { min: 1, max: 8, unit: 'm/s' } });
  scope.tune('collision', settings.collision, {
    enabled: {},
    radius: { min: 0.05, max: 0.4, unit: 'm', when: { enabled: [true] } },
    easeOut: { min: 0.05, max: 3, unit: 's' },
  });
  scope.tune('blend', settings.blend, {
    handover: { choices: HANDOVERS },
    seconds: { min: 0.1, max: 5, unit: 's' },
    transitionSeconds: { min: 0.1, max: 3, unit: 's' },
  });
  scope.tune('stairs', settings.stairs, { position: { min: -80, max: 80, unit: 'm', gizmo: { kind: 'point' } } });
  scope.tune('tower', settings.tower, {
    distance: { min: 2, max: 15, unit: 'm' },
    height: { min: 0, max: 10, unit: 'm' },
    center: { min: -80, max: 80, unit: 'm', gizmo: { kind: 'cylinder', radius: 'minRadius' } },
    minRadius: { min: 4, max: 25, unit: 'm' },
  });
  scope.tune('duel', settings.duel, { angle: { min: 10, max: 90, unit: '°' }, padding: { min: 1, max: 6, unit: 'm' } });
  scope.tune('side', settings.side, {
    height: { min: 4, max: 10, unit: 'm' },
    deadZone: { min: 0, max: 4, unit: 'm' },
  });
  scope.tune('shake', settings.shake, { strength: { min: 0, max: 4 } });
  scope.tune('fail-safes', settings.failSafes);
  scope.tune('paths', settings, { cutscene: { cameraPath: createCameraPath } });
  for (const [name, volume] of Object.entries(settings.volumes)) {
    scope.tune(`hints/${name}`, volume, {
      center: { min: -80, max: 80, unit: 'm', gizmo: { kind: 'box', size: 'size' } },
      size: { min: 0.5, max: 100, unit: 'm' },
    });
  }
}
