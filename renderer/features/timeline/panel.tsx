import { hasStills } from '../../kit/session/stills';
import { GESTURES } from './draw';
import { Strip } from './strip';
import './timeline.css';
import {
  BookmarkPlus,
  ChevronLeft,
  ChevronRight,
  Maximize2,
  Play,
  Radio,
  Repeat,
  Scissors,
  SkipBack,
  SkipForward,
  Square,
  X,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type MouseEvent, type ReactNode, useCallback, useMemo } from 'react';
import { ActionButton } from '../../kit/actions/action-button';
import { actionsIn } from '../../kit/actions/menus';
import { changesOf } from '../../kit/charts/changes';
import { drawCursor } from '../../kit/charts/cursor';
import type { Bar } from '../../kit/charts/lane';
import { useTimeGestures } from '../../kit/charts/time-gestures';
import { frameTimeKey } from '../../kit/series/frame-time';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty } from '../../kit/ui/controls';
import { fixed, rangeText, seconds } from '../../kit/ui/format';
import { type Draw, useCanvas } from '../../kit/ui/use-canvas';
import { PLAY_SPEEDS } from './actions';
import { drawHead, drawLanes, FRAME_TIMES_HEIGHT, LANE_HEIGHT, PIN_WIDTH, RIGHT_MARGIN, RULER_HEIGHT } from './draw';
import { laneInputs, lanesOf } from './lanes';

export function TimelinePanel(): ReactNode {
  const session = useLiveSession();
  if (session.timeline.frameCount === 0) {
    return (
      session.caughtUp && (
        <Empty call={session.isAttached ? undefined : 'scope.frame(deltaSeconds, update)'}>
          {session.isAttached && session.info.connected
            ? 'The game is attached, and has not drawn yet.'
            : `This run has no frames${session.info.connected ? ' yet' : ''}.`}
        </Empty>
      )
    );
  }
  return (
    <>
      <Transport session={session} />
      <div className="scroll">
        <Head session={session} />
        {hasStills(session) && <Strip session={session} />}
        <Lanes session={session} />
      </div>
    </>
  );
}

function Transport({ session }: { session: Session }): ReactNode {
  const { playhead, timeline } = session;
  const { selection } = playhead;
  const actions = actionsIn('Playback', session);
  return (
    <div className="toolbar">
      <ActionButton from={actions} id="previous-event" icon={SkipBack} />
      <ActionButton from={actions} id="previous-frame" icon={ChevronLeft} />
      <ActionButton from={actions} id="play" icon={playhead.mode === 'playing' ? Square : Play} />
      <ActionButton from={actions} id="next-frame" icon={ChevronRight} />
      <ActionButton from={actions} id="next-event" icon={SkipForward} />
      <select
        aria-label="Playback speed"
        title="Playback speed"
        value={playhead.speed}
        onChange={({ target }) => session.move((head) => (head.speed = Number(target.value)))}
      >
        {PLAY_SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <ActionButton from={actions} id="loop" icon={Repeat} />
      <ActionButton from={actions} id="bookmark" icon={BookmarkPlus} />
      <span className="divider" />
      {selection ? (
        <>
          <span data-testid="range">{rangeText(selection, timeline.startTime)}</span>
          <ActionButton from={actionsIn('File', session)} id="save-clip" icon={Scissors} />
          <ActionButton from={actions} id="range-clear" icon={X} />
        </>
      ) : (
        <span className="hint clip">Drag to scrub, Shift-drag to mark a range, wheel to zoom</span>
      )}
      <span className="grow" />
      <ActionButton from={actions} id="zoom-out" icon={ZoomOut} />
      <ActionButton from={actions} id="zoom-in" icon={ZoomIn} />
      <ActionButton from={actions} id="zoom-all" icon={Maximize2} />
      {session.info.connected && (
        <ActionButton
          from={actions}
          id="live"
          icon={Radio}
          label={playhead.mode === 'live' ? 'Live' : undefined}
          showLabel
        />
      )}
    </div>
  );
}

function Head({ session }: { session: Session }): ReactNode {
  const { timeline, playhead } = session;
  const canvas = useCanvas(
    session,
    useCallback<Draw>((context, width, height) => drawHead(context, session, width, height), [session]),
  );
  useTimeGestures(session, canvas, GESTURES);
  const frameMs = timeline.value(frameTimeKey(session), playhead.index);
  return (
    <div className="lanes head" style={{ height: RULER_HEIGHT + FRAME_TIMES_HEIGHT }}>
      <div className="lane-titles">
        <div className="dim">Frame time</div>
        {Number.isFinite(frameMs) && <div>{fixed(frameMs, 1)} ms</div>}
      </div>
      <div className="fill">
        <canvas
          ref={canvas}
          className="cover"
          role="slider"
          tabIndex={0}
          aria-label="Cursor"
          aria-description={`Showing ${rangeText(playhead.view, timeline.startTime)}`}
          aria-valuemin={timeline.startTime}
          aria-valuemax={timeline.endTime}
          aria-valuenow={playhead.time}
          aria-valuetext={seconds(playhead.time, timeline.startTime)}
        />
      </div>
    </div>
  );
}

function Lanes({ session }: { session: Session }): ReactNode {
  const cursor = useCanvas(
    session,
    useCallback<Draw>(
      (context, width, height) =>
        drawCursor(context, session, { left: 0, top: 0, width: width - RIGHT_MARGIN, height }),
      [session],
    ),
  );
  const canvas = useCanvas(
    useMemo(() => changesOf(session, laneInputs), [session]),
    useCallback<Draw>(
      (context, width, height) => drawLanes(context, session, lanesOf(session), width, height),
      [session],
    ),
  );
  useTimeGestures(session, canvas, GESTURES);
  const lanes = lanesOf(session);

  const barAt = ({ nativeEvent: { offsetX, offsetY }, currentTarget }: MouseEvent): Bar | undefined => {
    const { start, end } = session.playhead.view;
    const timeAt = (x: number): number => start + (x / (currentTarget.clientWidth - RIGHT_MARGIN)) * (end - start);
    const lane = lanes[Math.floor(offsetY / LANE_HEIGHT)];
    const near = (pixels: number): Bar | undefined =>
      [...(lane?.bars(timeAt(offsetX - pixels), timeAt(offsetX + pixels), 0) ?? [])][0];
    return near(0) ?? near(PIN_WIDTH * 2);
  };
  const explain = (event: MouseEvent<HTMLCanvasElement>): void => {
    const bar = barAt(event);
    const at = (time: number): string => seconds(time, session.timeline.startTime);
    event.currentTarget.title = bar
      ? `${bar.label}\n${at(bar.start)}${bar.end > bar.start ? ` to ${at(bar.end)}` : ''}`
      : '';
  };

  return (
    <div className="lanes" style={{ height: lanes.length * LANE_HEIGHT }}>
      <ul className="lane-titles" aria-label="Lanes">
        {lanes.map(({ id, title, present }) => (
          <li
            key={id}
            className="clip dim"
            title={title}
            aria-label={present === undefined ? title : `${title}: ${present}`}
            style={{ lineHeight: `${LANE_HEIGHT}px` }}
          >
            {title}
          </li>
        ))}
      </ul>
      <div className="fill">
        <canvas
          ref={canvas}
          className="cover"
          data-testid="lanes"
          onPointerMove={explain}
          onClick={(event) => event.shiftKey || barAt(event)?.onClick?.()}
          onDoubleClick={(event) => barAt(event)?.onDoubleClick?.()}
        />
        <canvas ref={cursor} className="cover lanes-cursor" />
      </div>
    </div>
  );
}
