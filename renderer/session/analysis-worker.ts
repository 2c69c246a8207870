import '../no-eval';
import type { AnalysisConfig } from '../../core/analysis/config';
import type { AnalysisResult } from '../../core/analysis/finding';
import { FeedAnalysis } from '../../core/timeline/feed-analysis';
import { BlockKind } from '../../core/viewer-protocol';
import { openFeed } from './feed';

/** Runs the fault rules over a run's feed, from its start and then live. */

export interface AnalysisProgress extends AnalysisResult {
  /** It has reached the end of what there was. */
  caughtUp: boolean;
}

/** While it catches up, a list that changed with every block could not be read. */
const CATCHING_UP_MS = 500;

addEventListener('message', ({ data }: MessageEvent<{ url: string; config: AnalysisConfig }>) => {
  const analysis = new FeedAnalysis(data.config);
  let caughtUp = false;
  let postedMs = performance.now();
  const post = (): void => {
    if (!caughtUp && performance.now() - postedMs < CATCHING_UP_MS) return;
    postedMs = performance.now();
    postMessage({ ...analysis.result(), caughtUp } satisfies AnalysisProgress);
  };
  openFeed(data.url, {
    note: (note) => analysis.addNote(note),
    block(kind, _chunk, bytes) {
      analysis.addBlock(bytes, kind === BlockKind.open);
      post();
    },
    caughtUp() {
      caughtUp = true;
      post();
    },
    // The timeline reads the same feed, and reports it.
    problem() {},
  });
});
