/** Input that cannot be used. The message is for the user: it names the cause and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';

  /** `flagAdvice` says which flag would help. Only the command line adds it to the message. */
  constructor(
    message: string,
    readonly flagAdvice?: string,
  ) {
    super(message);
  }

  /** The same error, with where it happened before it. */
  at(place: string): InputError {
    return new InputError(`${place}: ${this.message}`, this.flagAdvice);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function overLimit(what: string, limit: number, flagAdvice?: string): InputError {
  return new InputError(`more than the limit of ${limit.toLocaleString('en-US')} ${what}`, flagAdvice);
}

export function withAdvice(text: string, flagAdvice: string | undefined): string {
  return flagAdvice ? `${text}: ${flagAdvice}` : text;
}
