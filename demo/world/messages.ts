/** What the level's triggers and relays can say. */
export type Message =
  | 'open door'
  | 'shut door'
  | 'wake golem'
  | 'start cutscene'
  | 'end cutscene'
  | 'stomp'
  | 'rest golem'
  | 'start rescue'
  | 'end rescue';
