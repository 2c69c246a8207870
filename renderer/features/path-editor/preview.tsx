import { type ReactNode, useCallback, useEffect } from 'react';
import { aspectStyle, paintComposition } from '../../kit/scene/composition';
import { Painter } from '../../kit/scene/draw/painter';
import { Projection } from '../../kit/scene/draw/projection';
import { drawLayers, levelPicture } from '../../kit/scene/layers';
import { momentOf } from '../../kit/scene/moment';
import { lensGuides } from '../../kit/scene/settings';
import type { Compose } from '../../kit/scene/use-picture';
import { usePicture } from '../../kit/scene/use-picture';
import type { Session } from '../../kit/session/session';
import { fixed } from '../../kit/ui/format';
import { eyeFrom } from './draw';
import { type Draft, draftOf, editorOf, previewAt, useEditor } from './store';
import { clipsOf, lensOf, surveyOf } from './survey';

/** The distance at which the level's shading is at its best. */
const FOCUS_METERS = 20;

function usePlayback(session: Session): void {
  const playing = useEditor(session).playing;
  useEffect(() => {
    if (!playing) return;
    let lastMs: number | undefined;
    const advance = (nowMs: number): void => {
      if (!editorOf(session).getState().playing) return;
      const duration = draftOf(session)?.data.duration ?? 0;
      const seconds = Math.min(duration, editorOf(session).getState().seconds + (nowMs - (lastMs ?? nowMs)) / 1000);
      lastMs = nowMs;
      animationFrame = requestAnimationFrame(advance);
      previewAt(session, seconds, seconds < duration);
    };
    let animationFrame = requestAnimationFrame(advance);
    return () => cancelAnimationFrame(animationFrame);
  }, [session, playing]);
}

/** The level through the path's lens, at the preview's time. */
export function Preview({ draft }: { draft: Draft }): ReactNode {
  const { session, data } = draft;
  const seconds = Math.min(data.duration, useEditor(session).seconds);
  usePlayback(session);
  const compose = useCallback<Compose>(
    (width, height) => {
      const now = draftOf(session);
      if (!now) return undefined;
      const moment = momentOf(session);
      const view = new Projection(
        eyeFrom(surveyOf(now).poseAt(editorOf(session).getState().seconds), session),
        width,
        height,
      );
      return {
        level: levelPicture(moment, view, FOCUS_METERS),
        draw(context) {
          const pen = new Painter(view, context);
          drawLayers(pen, moment, { inLens: true });
          pen.finish(false);
          if (lensGuides.get()) paintComposition(context, width, height);
        },
      };
    },
    [session],
  );
  const { samples } = surveyOf(draft);
  const clip = clipsOf(draft).find(
    ({ first, last }) => samples[first].time <= seconds && seconds <= samples[last].time,
  );
  return (
    <div className="path-preview">
      <figure data-clips={clip !== undefined} style={aspectStyle(lensOf(session).aspect)}>
        <canvas
          ref={usePicture(session, compose, editorOf(session))}
          data-testid="path-preview"
          aria-label="The level, through the path’s lens"
        />
        <figcaption className="clip">
          {fixed(seconds)} s {clip && <span className="error">clips {clip.mesh}</span>}
        </figcaption>
      </figure>
    </div>
  );
}
