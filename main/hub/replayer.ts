import type { AnalysisConfig } from '../../core/analysis/config';
import type { Take } from '../../core/compare/take';
import type { WhatIfRequest, WhatIfResult } from '../../core/viewer-protocol';
import type { LogMessage } from '../../protocol/messages';

export interface Attempt extends Omit<WhatIfRequest, 'run'> {
  config: AnalysisConfig;
  /** Its frames are going to be looked at, and not only measured. */
  isShown: boolean;
  signal: AbortSignal;
  onProgress(fraction: number, label?: string): void;
}

export interface Replayed extends Pick<WhatIfResult, 'mismatch' | 'proof' | 'blocked' | 'pageError'> {
  /** The range as it was played, and as it came out this time. */
  played: Take;
  take: Take;
  messages(): AsyncIterable<LogMessage[]>;
}

/** Plays a range of one run again: in the game itself, or from its tape. It is given one attempt at a time. */
export interface Replayer {
  replay(attempt: Attempt): Promise<Replayed>;
}
