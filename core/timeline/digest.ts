import { activeCamera, type CameraSample, type Frame, followsBreak, targetOf, type Vec3 } from '../../protocol/frame';
import { decodeBlock } from '../block/codec';
import { allFinite, length, subtract } from '../math/vector';
import { aidEffects, netForce } from '../model/aids';
import { isHandedOver } from '../model/transitions';
import { updateMsOf } from '../profile/zones';
import type { SpaceConverter } from '../space';
import { type Motion, nextMotion } from './motion';
import { type Page, RESTART_EVENT, transitionLabel, withFrames } from './page';
import { PageBuilder } from './page-builder';
import { derivedPerMeter } from './series';
import { stageEffects } from './stage-effects';

/** What a page needs to know of the frames before it. */
export interface Carry {
  time?: number;
  camera?: string;
  hint?: string;
  view?: Motion;
  frame?: Frame;
  cameras: Map<string, Motion>;
  targets: Map<string, Motion>;
  states: Map<string, string>;
}

export const NO_CARRY: Carry = { cameras: new Map(), targets: new Map(), states: new Map() };

/** Only so many of an aid's points have their weights plotted, and so many transitions at once have a lane. */
export const PLOTTED_WEIGHTS = 32;
const TRANSITION_LANES = 4;

const AXES = ['x', 'y', 'z', 'w'];

/** A rate needs the frame before, and a rate of change of a rate the one before that. Repeated times need more. */
const CARRIED_FRAMES = 8;

/** Makes a chunk's page again, for its detail. `before` is the block before it. It lacks what only the model knows. */
export function pageAgain(
  chunk: number,
  bytes: Uint8Array,
  before: Uint8Array | undefined,
  space: SpaceConverter,
): Page {
  let carry = NO_CARRY;
  const digest = (frames: Frame[]): PageBuilder => {
    const builder = new PageBuilder();
    builder.makeRoom(frames.length);
    for (const frame of frames) carry = digestFrame(frame, builder, space, carry);
    return builder;
  };
  const lead =
    before && decodeBlock(before, ({ list }) => ['cameras', 'targets', 'stages', 'transitions'].includes(list));
  if (lead) digest(lead.frames(Math.max(0, lead.frameCount - CARRIED_FRAMES)));
  return withFrames(digest(decodeBlock(bytes).frames()).build(chunk, false), bytes);
}

/** Adds a frame to a page: every series, with the derived ones, and the lanes and events. */
export function digestFrame(frame: Frame, page: PageBuilder, space: SpaceConverter, last: Carry): Carry {
  page.beginFrame(frame.time);
  const missing = last.time === undefined ? 0 : (frame.dropped ?? 0);
  page.since = last.time ?? frame.time;
  if (missing > 0) {
    page.dropped += missing;
    page.span('trouble', '', `${missing.toLocaleString('en-US')} missing`);
    page.event('dropped', `${missing.toLocaleString('en-US')} frames are missing`);
    page.since = frame.time;
  }
  if (frame.clockRestart !== undefined) {
    const from = `${Number(frame.clockRestart.toFixed(3))} s`;
    page.span('join', '', from);
    page.event(RESTART_EVENT, `a new stretch begins, with the game's clock at ${from}`);
  }
  const before = followsBreak(frame) ? NO_CARRY : last;
  const active = activeCamera(frame);
  const next: Carry = {
    time: frame.time,
    camera: active?.name,
    frame,
    hint: frame.hints?.find((hint) => hint.active)?.name,
    cameras: new Map(),
    targets: new Map(),
    states: new Map(),
  };

  page.set('frame', '', 'dt', Number(frame.dt ?? frame.time - Number(before.time)) * 1000);
  page.set('frame', '', 'wallDt', Number(frame.wallDt) * 1000);
  page.set('frame', '', 'duration', updateMsOf(frame));
  for (const camera of frame.cameras ?? []) digestCamera(frame, camera, camera === active, page, space, before, next);
  for (const { name, position } of frame.targets ?? []) {
    const motion = nextMotion(before.targets.get(name), frame.time, space.point(position));
    next.targets.set(name, motion);
    page.saw('target', name);
    for (let i = 0; i < 3; i++) page.set('target', name, AXES[i], position[i]);
    page.set('target', name, 'speed', motion.speed * derivedPerMeter(space.space));
  }
  digestValues(frame, page, last, next);
  for (const { name, duration = 0 } of frame.zones ?? []) {
    page.saw('zone', name);
    page.add('zone', name, '', duration);
  }
  for (const { name, x, y } of frame.inputs ?? []) {
    page.set('input', name, 'x', x);
    page.set('input', name, 'y', y);
  }
  digestAids(frame, page);
  digestTransitions(frame, page, last);
  for (const { name } of frame.hints ?? []) page.saw('hint', name);
  for (const { name } of frame.rays ?? []) page.saw('rays', name);
  for (const { name } of frame.shapes ?? []) page.saw('shapes', name);
  for (const { name, text = '' } of frame.events ?? []) page.event(name, text);

  if (frame.cameras?.some(isInvalid)) page.span('trouble', '', 'invalid pose');
  page.span('camera', '', next.camera);
  page.span('hint', '', next.hint);
  if (last.time !== undefined) {
    if (next.camera !== last.camera) page.event('camera', change(last.camera, next.camera));
    if (next.hint !== last.hint) page.event('hint', change(last.hint, next.hint));
  }
  return next;
}

function change(from = 'none', to = 'none'): string {
  return `${from} → ${to}`;
}

function digestCamera(
  frame: Frame,
  camera: CameraSample,
  isActive: boolean,
  page: PageBuilder,
  space: SpaceConverter,
  before: Carry,
  next: Carry,
): void {
  const { name } = camera;
  const last = camera.cut ? undefined : before.cameras.get(name);
  const position = space.point(camera.position);
  const rotation = camera.rotation && space.cameraRotation(camera.rotation);
  const motion = nextMotion(last, frame.time, position, rotation);
  const angles = rotation && space.gameAngles(rotation);
  const target = targetOf(frame, camera);
  const perMeter = derivedPerMeter(space.space);
  const distanceTo = (point: Vec3): number => {
    const offset = subtract(space.point(point), position);
    // How far a flat camera stands off from its world means nothing.
    if (space.space.flat) offset[2] = 0;
    return perMeter * length(offset);
  };
  next.cameras.set(name, motion);
  page.saw('camera', name);

  const write = (kind: 'camera' | 'view', owner: string, { speed, acceleration, turnRate }: Motion): void => {
    for (let i = 0; i < 3; i++) page.set(kind, owner, AXES[i], camera.position[i]);
    page.set(kind, owner, 'speed', speed * perMeter);
    page.set(kind, owner, 'acceleration', acceleration * perMeter);
    page.set(kind, owner, 'turnRate', turnRate);
    page.set(kind, owner, 'distance', target && distanceTo(target.position));
    page.set(kind, owner, 'lag', camera.desiredPosition && distanceTo(camera.desiredPosition));
    page.set(kind, owner, 'yaw', angles?.yaw);
    page.set(kind, owner, 'pitch', angles?.pitch);
    page.set(kind, owner, 'roll', angles?.roll);
    page.set(kind, owner, 'fov', camera.fov);
    page.set(kind, owner, 'blend', camera.blendWeight);
  };
  write('camera', name, motion);
  if (isActive) {
    const isNewShot = camera.cut || isHandedOver(before.frame, frame);
    next.view = nextMotion(isNewShot ? undefined : before.view, frame.time, position, rotation);
    write('view', '', next.view);
    if (camera.cut) page.event('cut', name);
  }
  for (const stage of stageEffects(frame.stages, last && before.frame?.stages, name)) {
    page.saw('stage', stage.name);
    page.add('stage', name, stage.name, space.meters(stage.moved) * perMeter);
  }
}

function digestAids(frame: Frame, page: PageBuilder): void {
  if (!frame.aids) return;
  for (const [name, effect] of aidEffects(frame)) {
    page.saw('aid', name);
    if (effect.forces.length > 0) page.set('aid', name, 'force', length(netForce(effect)));
    for (const [point, weight] of effect.weights) {
      if (Number.isInteger(point) && point >= 0 && point < PLOTTED_WEIGHTS)
        page.set('aid', name, `weight ${point}`, weight);
    }
  }
}

function digestTransitions({ transitions }: Frame, page: PageBuilder, last: Carry): void {
  if (!transitions) return;
  const goingOn = last.frame?.transitions?.map(transitionLabel);
  page.set('transition', '', 'progress', transitions[0]?.progress);
  for (const [lane, label] of transitions.slice(0, TRANSITION_LANES).map(transitionLabel).entries()) {
    page.span('transition', `${lane + 1}`, label);
    if (!goingOn?.includes(label)) page.event('transition', label);
  }
}

function isInvalid({ position, rotation }: CameraSample): boolean {
  return !allFinite(position) || (rotation !== undefined && !allFinite(rotation));
}

function digestValues({ values = {} }: Frame, page: PageBuilder, last: Carry, next: Carry): void {
  for (const name of Object.keys(values)) {
    const value = values[name];
    if (typeof value === 'string') {
      const was = last.states.get(name);
      if (was !== undefined && was !== value) page.event('state', `${name}: ${change(was, value)}`);
      next.states.set(name, value);
      page.saw('state', value.slice(0, 64));
      page.span('state', name, value);
    } else if (Array.isArray(value)) {
      for (const [i, part] of value.slice(0, 16).entries())
        page.set('value', name, value.length > 4 ? `${i}` : AXES[i], part);
    } else page.set('value', name, '', Number(value));
  }
}
