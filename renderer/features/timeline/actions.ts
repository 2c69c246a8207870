import { firstWhere } from '../../../core/search';
import type { Playhead } from '../../../core/timeline/playhead';
import { type Action, type ActionList, needsRun, submenu } from '../../kit/actions/action';
import type { Session } from '../../kit/session/session';

export const PLAY_SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** To the nearest event, bookmark, finding or edit in one direction. */
function jump(session: Session, direction: 1 | -1): void {
  const { timeline, playhead, analysis } = session;
  const { events } = timeline.history;
  const after = firstWhere(events.length, (i) => events[i].index >= playhead.index + (direction > 0 ? 1 : 0));
  const times = [
    ...[...timeline.model.marks.values(), ...timeline.model.edits].map(({ time }) => time ?? timeline.startTime),
    ...(analysis?.findings ?? []).map(({ start }) => start),
  ];
  const distances = [
    events[direction > 0 ? after : after - 1]?.index,
    ...times.map((time) => timeline.nearestIndex(time)),
  ]
    .map((index) => (index - playhead.index) * direction)
    .filter((distance) => distance > 0);
  if (distances.length > 0)
    session.move(() => playhead.seek(playhead.index + direction * distances.reduce((a, b) => Math.min(a, b))));
}

function setEdge(playhead: Playhead, edge: 'start' | 'end', other: number): void {
  const kept = playhead.selection?.[edge === 'start' ? 'end' : 'start'] ?? other;
  const valid = edge === 'start' ? kept > playhead.time : kept < playhead.time;
  const far = valid ? kept : other;
  playhead.selection = { start: Math.min(playhead.time, far), end: Math.max(playhead.time, far) };
}

export const playbackActions: ActionList = (session) => {
  const playhead = session?.playhead;
  const isLive = playhead?.mode === 'live';
  const move = (
    id: string,
    label: string,
    shortcut: string | undefined,
    change: (playhead: Playhead, session: Session) => unknown,
    more?: Partial<Action>,
  ): Parameters<typeof needsRun>[1][number] => ({
    id,
    label,
    shortcut,
    ...more,
    run: (shown) => shown.move((head) => change(head, shown)),
  });
  return needsRun(session, [
    playhead?.mode === 'playing'
      ? move('play', 'Stop playback', 'Space', (head) => head.seek(head.index))
      : move('play', 'Play back', isLive && session?.controllable ? undefined : 'Space', (head) => head.play()),
    move('live', 'Go live', 'L', (head) => head.goLive(), { enabled: session?.info.connected, checked: isLive }),
    ...submenu('Move the cursor', [
      move('previous-frame', 'Previous frame', 'Left', (head) => head.seek(head.index - 1), { separated: true }),
      move('next-frame', 'Next frame', 'Right', (head) => head.seek(head.index + 1)),
      move('second-back', 'Back a second', 'Shift+Left', (head) => head.seekTime(head.time - 1)),
      move('second-on', 'On a second', 'Shift+Right', (head) => head.seekTime(head.time + 1)),
      move('previous-event', 'Previous event', '[', (_, shown) => jump(shown, -1)),
      move('next-event', 'Next event', ']', (_, shown) => jump(shown, 1)),
      move('first-frame', 'First frame', 'Home', (head) => head.seek(0)),
      move('last-frame', 'Last frame', 'End', (head) => head.seek(Number.POSITIVE_INFINITY)),
    ]),
    move('range-start', 'Start the range here', 'I', (head, { timeline }) => setEdge(head, 'start', timeline.endTime), {
      separated: true,
    }),
    move('range-end', 'End the range here', 'O', (head, { timeline }) => setEdge(head, 'end', timeline.startTime)),
    move('range-clear', 'Clear the range', 'X', (head) => (head.selection = undefined), {
      enabled: !!playhead?.selection,
    }),
    move('loop', 'Loop', 'R', (head) => (head.looping = !head.looping), { checked: playhead?.looping === true }),
    move('zoom-in', 'Zoom in', '=', (head) => head.zoom(0.5), { separated: true }),
    move('zoom-out', 'Zoom out', '-', (head) => head.zoom(2)),
    move('zoom-all', 'Show the range, or all', 'Z', (head) => {
      const { selection, view } = head;
      const showsIt = selection && Math.abs(view.start - selection.start) + Math.abs(view.end - selection.end) < 1e-6;
      return selection && !showsIt ? head.show(selection) : head.showAll();
    }),
    ...submenu(
      'Speed of playback',
      PLAY_SPEEDS.map((speed, i) =>
        move(`play-${speed}`, `${speed}×`, undefined, (head) => (head.speed = speed), {
          separated: i === 0,
          checked: (playhead?.speed ?? 1) === speed,
        }),
      ),
    ),
  ]);
};
