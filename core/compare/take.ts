import type { LogMessage } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { Analyzer } from '../analysis/analyzer';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import { SpaceConverter } from '../space';
import { type Track, trackPoint } from './track';

/** All that a comparison needs to know of a run or a range. */
export interface Take extends AnalysisResult {
  track: Track;
}

export async function measureTake(messages: AsyncIterable<LogMessage[]>, config: AnalysisConfig): Promise<Take> {
  const analyzer = new Analyzer(config);
  const track: Track = [];
  let space = new SpaceConverter(DEFAULT_SPACE);
  for await (const group of messages) {
    for (const message of group) {
      analyzer.push(message);
      if (message.type === 'hello') space = new SpaceConverter(message.space);
      const point = message.type === 'frame' && trackPoint(message, space);
      if (point) track.push(point);
    }
  }
  return { ...analyzer.finish(), track };
}
