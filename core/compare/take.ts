import type { LogMessage } from '../../protocol/messages';
import { Analyzer } from '../analysis/analyzer';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import { type Track, trackPoint } from './track';

/** All that a comparison needs to know of a run or a range. */
export interface Take extends AnalysisResult {
  track: Track;
  /** It was played from a tape. */
  replayed?: boolean;
}

export async function measureTake(messages: AsyncIterable<LogMessage[]>, config: AnalysisConfig): Promise<Take> {
  const analyzer = new Analyzer(config);
  const track: Track = [];
  for await (const group of messages) {
    for (const message of group) {
      analyzer.push(message);
      const point = message.type === 'frame' && trackPoint(message, analyzer.world.space);
      if (point) track.push(point);
    }
  }
  return { ...analyzer.finish(), track, replayed: analyzer.world.hello?.replayed };
}
