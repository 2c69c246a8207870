/** What Camscope takes in. Past a limit, input is refused at once with a message that names it. */
export const LIMITS = {
  messageBytes: 16 * 2 ** 20,
  /** Rays, shapes, zones or any other list, in one frame. */
  rowsPerFrame: 10_000,
  /** Names in one run, for each list that makes series: values, cameras, targets and so on. */
  series: 10_000,
  triangles: 5_000_000,
  /** In a camera path that is a tunable. */
  pathKeys: 1000,
  /** Of a still, in base 64. */
  pictureBytes: 2 ** 18,
  /** In characters. About an hour and a half of play with a busy mouse. */
  tapeLength: 2 ** 23,
  games: 32,
  jsonDepth: 64,
  textFileBytes: 2 * 2 ** 30,
  /** A name, or the text of an event, in UTF-16 code units. */
  textLength: 4096,
} as const;
