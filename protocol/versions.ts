/** The version of the wire messages and of the camera log. New fields and record kinds do not change it. */
export const PROTOCOL_VERSION = 1;

export const DEFAULT_PORT = 7420;

/** WebSocket close codes with which the hub refuses a game. The reason says what to do. */
export const CloseCode = {
  badMessage: 4000,
  wrongVersion: 4001,
  full: 4002,
  replaced: 4003,
} as const;
