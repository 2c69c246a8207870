import type { Note } from '../../protocol/messages';

/**
 * A chunk keeps its notes ahead of its frames. This puts each back after the frames that came before it. Notes that
 * belong after the last frame stay in `waiting`.
 */
export function interleave<Frame extends { time: number }>(waiting: Note[], frames: Frame[]): (Note | Frame)[] {
  const merged: (Note | Frame)[] = [];
  let next = 0;
  for (const frame of frames) {
    for (; next < waiting.length && !isAfter(waiting[next], frame.time); next++) merged.push(waiting[next]);
    merged.push(frame);
  }
  waiting.splice(0, next);
  return merged;
}

const isAfter = (note: Note, time: number): boolean => 'time' in note && Number(note.time) >= time;
