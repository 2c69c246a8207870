/** The first byte of a binary message that holds a batch of frames. */
export const BATCH_MARK = 1;
/** In its place, for frames that were simulated again and are no part of the run. */
export const REPLAY_MARK = 2;

/** Each record starts with a u16 payload length and a u32 that holds its kind (low byte) and field mask. */
export const RECORD_HEADER_BYTES = 6;

/** The kinds of record in a batch. All but `text` are a row of the table of the same number in `tables.ts`. */
export const RecordKind = {
  text: 0,
  frame: 1,
  camera: 2,
  stage: 3,
  target: 4,
  value: 5,
  ray: 6,
  shape: 7,
  hint: 8,
  zone: 9,
  event: 10,
  input: 11,
  controlFrame: 12,
  transform: 13,
  guide: 14,
  write: 15,
  aid: 16,
  transition: 17,
} as const;
