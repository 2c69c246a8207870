import { toJson } from '../protocol/json';
import type { Hello } from '../protocol/messages';
import type { Space } from '../protocol/space';
import { DEFAULT_PORT, PROTOCOL_VERSION } from '../protocol/versions';
import type { ConnectOptions, Scope } from './api';
import { reasonOf, toText } from './batch-writer';
import { disabledScope } from './disabled';
import type { Transport } from './platform';
import { announce } from './tuning/page-tuning';
import { newId, Workings } from './workings';

export function createScope(options: ConnectOptions | undefined, transport: Transport): Scope {
  const workings = openScope(options, transport);
  const scope = workings?.scope ?? disabledScope();
  workings?.link.dialFrom(urlOf(options));
  announce(workings ? { live: workings.scope } : { disabled: scope });
  return scope;
}

/** Nothing, if it is switched off or its options cannot be used. */
export function openScope(options: ConnectOptions | undefined, transport: Transport): Workings | undefined {
  try {
    // An address that cannot be made a text throws here.
    urlOf(options);
    return options?.enabled === false ? undefined : new Workings(helloOf(options), transport);
  } catch (error) {
    console.warn(`camscope: the options of connect cannot be used, so nothing is recorded: ${reasonOf(error)}`);
    return undefined;
  }
}

export function urlOf(options: ConnectOptions | undefined): string {
  return toText(options?.url ?? `ws://127.0.0.1:${DEFAULT_PORT}/agent`);
}

export function helloOf(options: ConnectOptions | undefined): Hello {
  return {
    type: 'hello',
    protocol: PROTOCOL_VERSION,
    name: toText(options?.name ?? 'game'),
    // The hub checks it and fills in the defaults. What cannot be sent at all throws here, and not on connecting.
    space: JSON.parse(toJson({ ...options?.space })) as Space,
    run: newId(),
    capabilities: ['time'],
    simulated: options?.simulated ? true : undefined,
  };
}
