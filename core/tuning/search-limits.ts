/** What a search spends unless it is told otherwise, and how many values it varies at most. */
export const REPLAYS_PER_VALUE = 20;
export const MOST_AXES = 6;
/** Fewer leave none to search with, beside the two with nothing changed and the one that confirms. */
export const REPLAY_LIMITS = { least: 5, most: 400 };
/** Seconds that are played past the last moment of a fault. Other values move it a little, and a rule needs to see it end. */
export const TAIL_SECONDS = 2;
