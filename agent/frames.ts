import type { Scope } from './api';
import type { Recorder } from './recorder';

/** The calls with which a game that runs its own loop begins and ends each frame. */
export function createFrames(
  recorder: Recorder,
  beforeFrame: () => void,
): Pick<Scope, 'frame' | 'beginFrame' | 'endFrame'> {
  /** The last tick was withheld, so an `endFrame` after it is no mistake. */
  let skipped = false;

  /** Whether the game should update. */
  function begin(deltaSeconds: number): boolean {
    if (recorder.inFrame) {
      recorder.warn('a frame was begun before the last one ended');
      recorder.endFrame();
    }
    beforeFrame();
    skipped = !recorder.beginFrame(typeof deltaSeconds === 'number' ? deltaSeconds : Number.NaN);
    return !skipped;
  }

  /** What the game passed, unless the debugger changes it: the agent must not hide or alter a game's own bug. */
  function stepFor(deltaSeconds: number): number {
    const { dt, control } = recorder.clock;
    // Handing back the game's own number spares boxing an equal one.
    return dt !== deltaSeconds && (typeof deltaSeconds === 'number' || control.paused) ? dt : deltaSeconds;
  }

  return {
    frame(deltaSeconds, update) {
      if (typeof update !== 'function') recorder.warn('scope.frame needs an update function');
      else if (recorder.closed) update(deltaSeconds);
      else if (begin(deltaSeconds)) {
        try {
          update(stepFor(deltaSeconds));
        } finally {
          if (recorder.inFrame) recorder.endFrame();
        }
      }
    },
    beginFrame(deltaSeconds) {
      if (recorder.closed) return deltaSeconds;
      return begin(deltaSeconds) ? stepFor(deltaSeconds) : null;
    },
    endFrame() {
      if (recorder.inFrame) recorder.endFrame();
      else if (!skipped) recorder.warn('endFrame was called with no frame begun');
    },
  };
}
