import type {
  AidHandle,
  CameraHandle,
  ControlFrameHandle,
  HintHandle,
  InputHandle,
  MeshHandle,
  RaysHandle,
  Scope,
  ShapesHandle,
  StateHandle,
  TargetHandle,
  ValueHandle,
  ZoneHandle,
} from 'camscope/agent';
import type { Curve } from 'camscope/curves';
import { CAMERA_NAMES, type CameraName } from '../camera/names';
import { PLAYER_RADIUS } from '../game/player';
import { vec } from '../math/vector';
import { AID_NAMES, type Aids } from '../world/aids';
import { HINT_NAMES, HINTS, type HintName } from '../world/hints';
import { BOUNDS, DOOR, LEVEL, type Piece } from '../world/level';
import { RAIL } from '../world/rail';

/** Every Camscope handle of the game. Each is declared once here, and called in each frame. */
export interface Probes extends Pick<Scope, 'event' | 'transition'> {
  cameras: Record<CameraName | 'blend', { handle: CameraHandle; zone: ZoneHandle }>;
  hints: Record<HintName, HintHandle>;
  aids: Record<keyof Aids, AidHandle>;
  targets: Record<'player' | 'golem', TargetHandle>;
  values: Record<'speed' | 'velocity' | 'grounded' | 'boom' | 'hidden' | 'controlsHeld', ValueHandle>;
  states: Record<'player' | 'door' | 'golem' | 'director', StateHandle>;
  sticks: Record<'move' | 'look', InputHandle>;
  zones: Record<'player' | 'script' | 'cameras' | 'hints' | 'viewports' | 'failSafes' | 'shake' | 'report', ZoneHandle>;
  stageZone(stage: string): ZoneHandle;
  controlFrame: ControlFrameHandle;
  sight: RaysHandle;
  whiskers: RaysHandle;
  boom: RaysHandle;
  bodies: ShapesHandle;
  triggers: ShapesHandle;
  surfaces: ShapesHandle;
  notes: ShapesHandle;
  door: MeshHandle;
  /** Draws a curve, unless it is the one that was last drawn under this name. */
  curve(name: string, curve: Curve): void;
}

/** The stages that query the level. Each needs a small part of this; the rest allows for a busy machine. */
const BUDGETS_MS = { whiskers: 5, collide: 10 };

export function timed(zone: ZoneHandle, work: () => void): void {
  zone.begin();
  work();
  zone.end();
}

function each<Name extends string, Handle>(names: Name[], make: (name: Name) => Handle): Record<Name, Handle> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Handle>;
}

function declareMesh(scope: Scope, { name, material, blocks, geometry }: Piece): MeshHandle {
  const positions = geometry.getAttribute('position').array;
  return scope.mesh(name, {
    positions,
    material,
    blocksCamera: blocks.includes('camera'),
    blocksSight: blocks.includes('sight'),
  });
}

export function declareProbes(scope: Scope): Probes {
  const drawn = new Map<string, Curve>();
  function curve(name: string, line: Curve): void {
    if (drawn.get(name) === line) return;
    drawn.set(name, line);
    scope.path(
      name,
      Array.from({ length: 65 }, (_, i) => vec(...line.pointAt(line.parameterAt((line.length * i) / 64)))),
    );
  }

  scope.bounds(BOUNDS.min, BOUNDS.max);
  for (const piece of LEVEL) if (piece.material) declareMesh(scope, piece);
  curve('rail', RAIL);
  for (const [stage, budgetMs] of Object.entries(BUDGETS_MS)) scope.zone(stage, { budgetMs });

  return {
    cameras: each([...CAMERA_NAMES, 'blend' as const], (name) => ({
      handle: scope.camera(name),
      zone: scope.zone(`${name} camera`),
    })),
    hints: each(HINT_NAMES, (name) =>
      scope.hint(name, { priority: HINTS[name].priority, overrides: HINTS[name].overrides }),
    ),
    aids: each(AID_NAMES, (name) => scope.aid(name)),
    targets: {
      player: scope.target('player', { radius: PLAYER_RADIUS }),
      golem: scope.target('golem', { radius: 1.3 }),
    },
    values: {
      speed: scope.value('player/speed', { unit: 'm/s' }),
      velocity: scope.value('player/velocity', { unit: 'm/s' }),
      grounded: scope.value('player/grounded'),
      boom: scope.value('follow/boom', { unit: '%' }),
      hidden: scope.value('sight/hidden', { unit: 's' }),
      controlsHeld: scope.value('controls/held'),
    },
    states: each(['player', 'door', 'golem', 'director'], (name) => scope.state(`${name}/state`)),
    sticks: { move: scope.input('move'), look: scope.input('look') },
    zones: {
      ...each(['player', 'script', 'cameras', 'hints', 'viewports', 'shake', 'report'], (name) => scope.zone(name)),
      failSafes: scope.zone('fail-safes'),
    },
    // The same name gives the same handle.
    stageZone: (stage) => scope.zone(stage),
    controlFrame: scope.controlFrame('move'),
    sight: scope.rays('sight'),
    whiskers: scope.rays('whiskers'),
    boom: scope.rays('boom'),
    bodies: scope.shapes('bodies'),
    triggers: scope.shapes('triggers', { layer: 'volume' }),
    surfaces: scope.shapes('surfaces', { layer: 'surface' }),
    notes: scope.shapes('notes', { layer: 'note' }),
    door: declareMesh(scope, DOOR),
    curve,
    event: (name, text) => scope.event(name, text),
    transition: (...parts) => scope.transition(...parts),
  };
}
