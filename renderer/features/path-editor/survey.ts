import { Box3, Sphere, Vector3 } from 'three';
import { type Clip, findClips, type Survey, surveyPath } from '../../../core/editing/survey';
import { Level } from '../../../core/model/level';
import { buildPart } from '../../../core/model/level-part';
import type { PackedMesh } from '../../../core/model/meshes';
import type { CameraPathData } from '../../../protocol/camera-path';
import { showPanel } from '../../kit/panels';
import { viewOf } from '../../kit/scene/debug-view';
import { ASSUMED_ASPECT, aspectOf, positive } from '../../kit/scene/poses';
import type { Session } from '../../kit/session/session';
import { type Draft, holdPart, previewAt } from './store';

/** For a game that has not said what its lens is. */
const ASSUMED = { nearMeters: 0.1, aspect: ASSUMED_ASPECT };

/** So that a path of one key is framed with what is around it. */
const LEAST_RADIUS_METERS = 2;

const surveys = new WeakMap<CameraPathData, Survey>();
const clips = new WeakMap<CameraPathData, { level: Level; lens: string; found: Clip[] }>();
const levels = new WeakMap<Session, { parts: PackedMesh[]; level: Level }>();

export function surveyOf({ session, data }: Draft): Survey {
  const survey = surveys.get(data) ?? surveyPath(data, session.timeline.model.space);
  surveys.set(data, survey);
  return survey;
}

/** Gives a key the handles, and shows it in the preview. */
export function chooseKey(draft: Draft, index: number): void {
  showPanel('path');
  holdPart(draft, index);
  previewAt(draft.session, surveyOf(draft).keyTimes[index]);
}

export function framePath(draft: Draft): void {
  const box = new Box3().setFromArray(surveyOf(draft).samples.flatMap(({ position }) => position));
  const radius = Math.max(LEAST_RADIUS_METERS, box.getBoundingSphere(new Sphere()).radius);
  viewOf(draft.session).show({ center: box.getCenter(new Vector3()).toArray(), radius });
}

/** A path has no near plane or aspect of its own, so it borrows those of the camera at the cursor. */
export function lensOf({ camera, timeline }: Session): typeof ASSUMED {
  if (!camera) return ASSUMED;
  const near = camera.orthoHeight ? undefined : positive(timeline.model.space.meters(Number(camera.near)));
  return { nearMeters: near ?? ASSUMED.nearMeters, aspect: aspectOf(camera) };
}

/** Meshes that move are left out: nothing says where they will be when the path is played. */
export function stillLevel(session: Session): Level {
  const { timeline, playhead } = session;
  const { meshes: all, space } = timeline.model;
  const meshes = all.values(timeline.modelTime(playhead.index)).filter(({ name }) => !all.latestPlacement(name));
  const parts = meshes.flatMap((mesh) => mesh.parts);
  const known = levels.get(session);
  if (known?.parts.length === parts.length && known.parts.every((part, i) => part === parts[i])) return known.level;
  const level = new Level();
  for (const mesh of meshes)
    level.set(
      mesh.name,
      mesh.parts.map((part) => buildPart(part, space)),
    );
  levels.set(session, { parts, level });
  return level;
}

export function clipsOf(draft: Draft): Clip[] {
  const level = stillLevel(draft.session);
  const { nearMeters, aspect } = lensOf(draft.session);
  const lens = `${nearMeters} ${aspect}`;
  const known = clips.get(draft.data);
  if (known?.level === level && known.lens === lens) return known.found;
  const found = findClips(surveyOf(draft).samples, level, nearMeters, aspect);
  clips.set(draft.data, { level, lens, found });
  return found;
}
