/** Input that cannot be used. The message is for the user: it names the cause and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function overLimit(what: string, limit: number): InputError {
  return new InputError(`more than the limit of ${limit.toLocaleString('en-US')} ${what}`);
}
