import type { Finding } from '../../../core/analysis/finding';
import type { SpaceConverter } from '../../../core/space';
import type { ThingKind } from '../../../core/timeline/page';
import type { Timeline } from '../../../core/timeline/timeline';
import { activeCamera, type CameraSample, cameraNamed, type Frame } from '../../../protocol/frame';
import type { Session, Thing } from '../session/session';
import type { Pen } from './draw/pen';
import { hiddenThings, thingKey, trailSeconds } from './settings';

/** A timeline at one frame, and how to show it. It is all that a layer knows, so a layer can draw any timeline. */
export interface Moment {
  timeline: Timeline;
  space: SpaceConverter;
  index: number;
  time: number;
  frame: Frame | undefined;
  /** The camera that is drawn in full: the selected one, or else the active one. */
  camera: CameraSample | undefined;
  /** The first frame of the trails. */
  trailStart: number;
  findings: Finding[];
  /** The same moment of the second take, while there is one and it reaches this far. */
  second?: Moment;
  /** Where its level comes from, if not from its own timeline. */
  level?: Moment;
  color(kind: ThingKind, name: string): string;
  isSelected(kind: Thing['kind'], name: string): boolean;
  shows(kind: Thing['kind'], name: string): boolean;
}

/** One kind of drawing. It keeps nothing from one call to the next. */
export interface Layer {
  /** Stored settings name it by this. */
  id: string;
  title: string;
  /** It is drawn in the lens view too. */
  inLens?: boolean;
  draw(pen: Pen, moment: Moment): void;
}

export function momentOf(session: Session): Moment {
  const { timeline, frame, camera } = session;
  const { index, time } = session.playhead;
  const hidden = new Set(hiddenThings.get());
  const moment: Moment = {
    timeline,
    space: timeline.model.space,
    index,
    time,
    frame,
    camera,
    trailStart: timeline.indexAt(time - trailSeconds.get()),
    findings: session.analysis?.findings ?? [],
    color: (kind, name) => session.color(kind, name),
    isSelected: (kind, name) => session.isSelected(kind, name),
    shows: (kind, name) => hidden.size === 0 || !hidden.has(thingKey(session, { kind, name })),
  };
  return { ...moment, second: secondOf(session, moment) };
}

/** It stands in the level of the run that is shown, since a replay has none of its own. */
function secondOf({ second, selected }: Session, first: Moment): Moment | undefined {
  const frame = second?.frameAt(first.time);
  if (!second || !frame) return undefined;
  const { timeline, offset, range } = second;
  const chosen = selected?.kind === 'camera' ? cameraNamed(frame, selected.name) : undefined;
  return {
    ...first,
    timeline,
    space: timeline.model.space,
    index: second.indexAt(first.time),
    time: frame.time,
    frame,
    camera: chosen ?? activeCamera(frame),
    trailStart: timeline.nearestIndex(Math.max(range.start, first.time - trailSeconds.get()) + offset),
    findings: [],
    level: { ...first, frame },
  };
}
