import type { Session } from '../session/session';
import type { Changes } from '../ui/use-canvas';

/** Only those changes of a session that alter what a picture is drawn from, so that scrubbing leaves it alone. */
export function changesOf(session: Session, inputsOf: (session: Session) => unknown[]): Changes {
  return {
    subscribe(listener) {
      let drawn: unknown[] = [];
      return session.subscribe(() => {
        const inputs = inputsOf(session);
        if (inputs.length === drawn.length && inputs.every((input, i) => input === drawn[i])) return;
        drawn = inputs;
        listener();
      });
    },
  };
}
