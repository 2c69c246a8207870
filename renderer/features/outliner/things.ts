import { counted } from '../../../core/analysis/words/units';
import { length } from '../../../core/math/vector';
import { aidEffects, heaviestFirst, netForce } from '../../../core/model/aids';
import type { ThingKind } from '../../../core/timeline/page';
import { activeCamera, type CameraSample, type Frame, targetOf, transitionOf } from '../../../protocol/frame';
import { blocking, tintOf } from '../../kit/scene/level/solids';
import { isBlocked, isHint, isValid } from '../../kit/scene/poses';
import type { Session, Thing } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { count, fixed } from '../../kit/ui/format';

/** One line of the Scene panel. */
export interface Entry extends Thing {
  color: string;
  /** How it is at the cursor, in a word or two. Nothing if it is not in this frame. */
  state?: string;
  tone?: 'strong' | 'error';
  detail?: string;
}

export interface Group {
  title: string;
  entries: Entry[];
}

type Standing = Pick<Entry, 'state' | 'tone'>;

function cameraStanding(frame: Frame, camera: CameraSample): Standing {
  const active = activeCamera(frame);
  if (!isValid(camera)) return { state: 'invalid', tone: 'error' };
  const transition = transitionOf(frame, camera.name);
  if (transition) return transition.to === camera.name ? { state: 'comes in', tone: 'strong' } : { state: 'goes out' };
  if (camera === active)
    return {
      state: camera.blendWeight === undefined ? 'active' : `${fixed(100 * camera.blendWeight, 0)}%`,
      tone: 'strong',
    };
  if (active?.blendFrom === camera.name) return { state: 'blends out' };
  if (active?.blendTo === camera.name) return { state: 'blends in' };
  return { state: camera.viewport ? 'on screen' : 'running' };
}

function byName<T extends { name: string }>(samples: T[] = []): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const sample of samples) if (!groups.get(sample.name)?.push(sample)) groups.set(sample.name, [sample]);
  return groups;
}

function aidEntries(session: Session): Entry[] {
  const { timeline, playhead, frame } = session;
  const declared = new Map(timeline.aidsAt(playhead.index).map((aid) => [aid.name, aid]));
  const effects = aidEffects(frame);
  return [...new Set([...declared.keys(), ...effects.keys()])].map((name) => {
    const [aid, effect] = [declared.get(name), effects.get(name)];
    const acts = effect && (length(netForce(effect)) > 0 || heaviestFirst(effect).length > 0);
    const detail = aid && `${aid.kind.replace('-', ' ')}, ${counted(aid.points.length, 'point')}`;
    return {
      kind: 'aid',
      name,
      color: session.color('aid', name),
      detail,
      ...(acts ? { state: 'acts', tone: 'strong' } : { state: '' }),
    };
  });
}

/** Everything that the run has, in the order in which it first came, with how it stands at the cursor. */
export function sceneGroups(session: Session): Group[] {
  const { timeline, playhead, camera } = session;
  const { history, model } = timeline;
  const frame: Frame = session.frame ?? { type: 'frame', time: 0 };
  const list = <T extends { name: string }>(
    kind: ThingKind,
    samples: T[] | undefined,
    standing: (named: T[]) => Standing,
    names = history.names(kind),
  ): Entry[] => {
    const present = byName(samples);
    return names.map((name) => {
      const named = present.get(name);
      return { kind, name, color: session.color(kind, name), ...(named && standing(named)) };
    });
  };
  const groups: Record<string, Entry[]> = {
    Cameras: list('camera', frame.cameras, ([sample]) => cameraStanding(frame, sample)),
    Targets: list('target', frame.targets, ([target]) => {
      if (!Number.isFinite(length(target.position))) return { state: 'invalid', tone: 'error' };
      return { state: camera && targetOf(frame, camera) === target ? 'followed' : '' };
    }),
    Hints: list(
      'hint',
      frame.hints,
      ([{ active }]) => (active ? { state: 'wins', tone: 'strong' } : { state: 'candidate' }),
      [...new Set([...history.names('hint'), ...model.hints.keys()])],
    ),
    'Navigation aids': aidEntries(session),
    Rays: list('rays', frame.rays, (rays) => {
      const blocked = rays.filter(isBlocked).length;
      return blocked > 0
        ? { state: `${blocked} of ${rays.length} hit`, tone: 'error' }
        : { state: `${rays.length} clear` };
    }),
    Shapes: list(
      'shapes',
      frame.shapes,
      (shapes) => ({ state: count(shapes.length) }),
      history.names('shapes').filter((name) => !isHint(timeline, name)),
    ),
    Paths: timeline.pathsAt(playhead.index).map(({ name, points, closed }) => ({
      kind: 'path',
      name,
      color: token('info'),
      state: closed ? 'loop' : '',
      detail: counted(points.length, 'point'),
    })),
    Meshes: timeline.meshesAt(playhead.index).map(({ name, parts, triangles, placement }) => {
      const moves = placement !== undefined;
      return {
        kind: 'mesh',
        name,
        color: tintOf(parts[0], moves),
        state: parts[0].material ?? '',
        detail: `${counted(triangles, 'triangle')}, ${blocking(parts[0])}${moves ? ', moves' : ''}`,
      };
    }),
  };
  return Object.entries(groups).map(([title, entries]) => ({ title, entries }));
}
