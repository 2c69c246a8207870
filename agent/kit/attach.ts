import type { Scope } from '../api';
import { disabledScope } from '../disabled';
import { taggedPage } from '../in-page';
import { announce } from '../tuning/page-tuning';
import { Attachment } from './attachment';
import type { Adapter, Engine, Options } from './engine';
import { TuningOnly } from './tuning-only';

/** The key under which an attached scope has its engine, so that another copy of this code can reach it. */
const ENGINE = Symbol.for('camscope.engine');

const attachments = new WeakMap<object, Attachment>();

/** What `attach` does for every engine. */
export function attachTo<Given extends object>(adapter: Adapter<Given>, options: Given & Options): Scope {
  if (options?.enabled === false) return switchedOff(adapter, options);
  const hasFrames = typeof requestAnimationFrame === 'function' || options?.simulated;
  const objection =
    adapter.objectionTo(options ?? {}) ?? (hasFrames ? undefined : 'there are no animation frames outside a browser');
  if (objection) {
    console.warn(`camscope: attach did nothing, because ${objection}`);
    return disabledScope();
  }
  const page = taggedPage();
  if (page) return page.attach(adapter.name, options);
  // A module that is reloaded hot attaches again.
  const known = attachments.get(adapter.rootOf(options));
  const attachment = known?.isClosed === false ? known : Attachment.open(options);
  if (!attachment) return disabledScope();
  attachments.set(adapter.rootOf(options), attachment);
  return addEngine(attachment, adapter, options, false);
}

function switchedOff<Given extends object>(adapter: Adapter<Given>, options: Given): Scope {
  const host = new TuningOnly(() => adapter.create(options, false));
  announce({ disabled: host.scope });
  return Object.defineProperty(host.scope, ENGINE, { value: host });
}

/** One that has an engine already only takes the options. */
export function addEngine<Given extends object>(
  attachment: Attachment,
  adapter: Adapter<Given>,
  options: Given & Options,
  isGuess: boolean,
): Scope {
  attachment.addOptions(options);
  if (!attachment.engine) attachment.guard(() => attachment.start(adapter.create(options, isGuess)));
  return Object.defineProperty(attachment.scope, ENGINE, { value: attachment.engine, configurable: true });
}

export function engineOf(scope: Scope): Pick<Engine, 'configure'> | undefined {
  return Reflect.get(Object(scope), ENGINE);
}

/** Puts back at once all that `attach` changed. The promise settles when what was recorded has been sent. */
export function detach(scope: Scope): Promise<void> {
  return scope.close();
}
