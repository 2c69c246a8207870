import type { Request, Turn, Value } from '../../protocol/tape/format';
import { MESSAGE_DOOR, STANDING_DOORS } from '../tape/loads';

/** Something that the game has asked for in the replay. */
export interface Ticket {
  readonly door: string;
  readonly detail: Value;
  /** How many of its answers are still to come on the tape. */
  due: number;
  isOnTape: boolean;
  /** Answers that have come ahead of their turns. */
  readonly held: (() => void)[];
}

export const isTimer = (door: string): boolean => door === 'setTimeout' || door === 'setInterval';
export const isLoad = (door: string): boolean =>
  !isTimer(door) && door !== MESSAGE_DOOR && !STANDING_DOORS.includes(door);

const keyOf = ({ door, detail }: Pick<Request, 'door' | 'detail'>): string => `${door} ${detail}`;

/** Finds each request of the replay on the tape, though the code may have changed. */
export class Requests {
  /** By the tape's number. */
  private readonly tickets = new Map<number, Ticket>();
  private readonly dues = new Map<number, number>();
  /** Those that can be told by what they ask for, wherever they are made. The earliest is last. */
  private readonly named = new Map<string, Request[]>();

  constructor(turns: Turn[]) {
    for (const { cause, requests } of turns) {
      if (cause.kind === 'arrival') this.dues.set(cause.ticket, (this.dues.get(cause.ticket) ?? 0) + 1);
      for (const request of requests) {
        if (isTimer(request.door) || request.door === MESSAGE_DOOR) continue;
        const alike = this.named.get(keyOf(request)) ?? [];
        alike.push(request);
        this.named.set(keyOf(request), alike);
      }
    }
    for (const alike of this.named.values()) alike.reverse();
  }

  /** It is the first of its kind that this turn made in the recording, or failing that, that any turn did. */
  match(door: string, detail: Value, ofTurn: Request[]): Ticket {
    const isFree = (request: Request): boolean => !this.tickets.has(request.ticket);
    const alike = this.named.get(keyOf({ door, detail })) ?? [];
    while (alike.length > 0 && !isFree(alike[alike.length - 1])) alike.pop();
    const taped = ofTurn.find((each) => each.door === door && each.detail === detail && isFree(each)) ?? alike.at(-1);
    const due = (taped && this.dues.get(taped.ticket)) ?? 0;
    const ticket = { door, detail, due, isOnTape: taped !== undefined, held: [] };
    if (taped) this.tickets.set(taped.ticket, ticket);
    return ticket;
  }

  /** The turn of an answer has come. Nothing, if the game has not asked for it this time. */
  reach(number: number): Ticket | undefined {
    this.dues.set(number, (this.dues.get(number) ?? 1) - 1);
    return this.tickets.get(number);
  }
}
