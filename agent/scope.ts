import { packFlight } from '../protocol/flight';
import { toJson } from '../protocol/json';
import { type Hello, type Order, RUNNING } from '../protocol/messages';
import { REPLAY_MARK } from '../protocol/records';
import type { Space } from '../protocol/space';
import { DEFAULT_PORT, PROTOCOL_VERSION } from '../protocol/versions';
import type { ConnectOptions, Scope } from './api';
import { reasonOf, toText } from './batch-writer';
import { Commands } from './commands';
import { disabledScope } from './disabled';
import { Link } from './link';
import { inBackground, type Transport } from './platform';
import { Recorder } from './recorder';
import { Replayer } from './replay';
import { Tunables } from './tunables';
import { announce, pageTuning } from './tuning/page-tuning';
import { createVocabulary, guarded } from './vocabulary';

/** With a timer's usual lateness, batches are then at most 100 ms apart. */
const SEND_INTERVAL_MS = 97;
const FLUSH_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 5000;
/** A timer set for longer than this, or for Infinity, fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A scope with its insides, for the adapter kit, which decides what a frame is and when to dial. */
export interface Workings {
  scope: Scope;
  recorder: Recorder;
  hello: Hello;
  link: Link;
  tunables: Tunables;
  sendStatus(): void;
  adapter?: { obey(order: Order): void; status(): object };
}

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
    return options?.enabled === false ? undefined : liveScope(helloOf(options), transport);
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

function liveScope(hello: Hello, transport: Transport): Workings {
  const link = new Link(hello, transport, {
    opened: sendStatus,
    closed: release,
    order: obey,
    problem: (text) => recorder.log(text),
    short(seconds) {
      if (wasShort) return;
      wasShort = true;
      recorder.warn(`the flight recorder is full, and keeps only the last ${seconds.toFixed(1)} s in place of 30`);
    },
  });
  const recorder: Recorder = new Recorder(link, hello);
  const tunables = new Tunables(recorder);
  const replayer = new Replayer(recorder, tunables);
  const commands = new Commands(recorder, () => (replayer.disturbed = true));
  const page: Document | undefined = globalThis.document;
  /** The last tick was withheld, so an `endFrame` after it is no mistake. */
  let skipped = false;
  let wasShort = false;
  let closing: Promise<void> | undefined;

  function sendStatus(): void {
    recorder.sendBatch();
    link.sendNow({
      type: 'status',
      ...recorder.clock.control,
      hidden: page?.hidden || undefined,
      replaySeconds: replayer.seconds,
      ...workings.adapter?.status(),
    });
  }

  function release(): void {
    recorder.clock.set(RUNNING);
    commands.release();
    sendStatus();
  }

  function obey(order: Order): void {
    if (order.type === 'edit') tunables.edit(order);
    else if (order.type === 'release') release();
    else if (order.type === 'run') {
      commands.run(order.name, order.argument, (error) => link.sendNow({ type: 'ran', id: order.id, error }));
    } else if (order.type === 'replay') {
      const outcome = replayer.slice(order.range, (batch) => link.sendBytesNow(batch.fill(REPLAY_MARK, 0, 1)));
      link.sendNow({ type: 'ran', id: order.id, ...outcome });
    } else if (order.type === 'control' || order.type === 'step') {
      if (order.type === 'step') recorder.clock.step(order.count);
      else recorder.clock.set(order);
      sendStatus();
    } else workings.adapter?.obey(order);
  }

  function sendChanges(): void {
    recorder.sendBatch();
    tunables.poll();
  }

  /** Whether the game should update. */
  function begin(deltaSeconds: number): boolean {
    if (recorder.inFrame) {
      recorder.warn('a frame was begun before the last one ended');
      recorder.endFrame();
    }
    // A loop that never yields never lets the timer look.
    if (hello.simulated) tunables.poll();
    skipped = !recorder.beginFrame(typeof deltaSeconds === 'number' ? deltaSeconds : Number.NaN);
    return !skipped;
  }

  /** What the game passed, unless the debugger changes it: the agent must not hide or alter a game's own bug. */
  function stepFor(deltaSeconds: number): number {
    const { dt, control } = recorder.clock;
    // Handing back the game's own number spares boxing an equal one.
    return dt !== deltaSeconds && (typeof deltaSeconds === 'number' || control.paused) ? dt : deltaSeconds;
  }

  function flush(timeoutMs = FLUSH_TIMEOUT_MS): Promise<boolean> {
    sendChanges();
    return link.flush(
      typeof timeoutMs === 'number' && timeoutMs >= 0 ? Math.min(timeoutMs, MAX_TIMER_MS) : FLUSH_TIMEOUT_MS,
    );
  }

  async function close(timeoutMs: number): Promise<void> {
    // A game may close from inside its last update. Waiting one turn lets that frame end.
    await undefined;
    if (recorder.inFrame) recorder.endFrame();
    clearInterval(timer);
    page?.removeEventListener('visibilitychange', sendStatus);
    const flushed = flush(timeoutMs);
    recorder.closed = true;
    if (pageTuning().live === scope) pageTuning().live = undefined;
    await flushed;
    link.stop();
  }

  const timer = inBackground(setInterval(sendChanges, SEND_INTERVAL_MS));
  page?.addEventListener('visibilitychange', sendStatus);

  const scope: Scope = {
    ...createVocabulary(recorder),
    get connected() {
      return link.connected;
    },
    mark: guarded(recorder, 'mark', (text) => {
      recorder.note({ type: 'mark', id: newId(), time: recorder.clock.time, text: text ? toText(text) : undefined });
    }),
    tune: guarded(recorder, 'tune', tunables.register.bind(tunables)) as Scope['tune'],
    loadTuning: (file) => tunables.load(file),
    replay: guarded(recorder, 'replay', (game) => {
      const handle = replayer.register(game);
      sendStatus();
      return handle;
    }),
    command: guarded(recorder, 'command', commands.register.bind(commands)),
    frame(deltaSeconds, update) {
      if (typeof update !== 'function') recorder.warn('scope.frame needs an update function');
      else if (recorder.closed) update(deltaSeconds);
      else if (begin(deltaSeconds)) {
        try {
          update(stepFor(deltaSeconds));
        } finally {
          if (recorder.inFrame) recorder.endFrame();
        }
      }
    },
    beginFrame(deltaSeconds) {
      if (recorder.closed) return deltaSeconds;
      return begin(deltaSeconds) ? stepFor(deltaSeconds) : null;
    },
    endFrame() {
      if (recorder.inFrame) recorder.endFrame();
      else if (!skipped) recorder.warn('endFrame was called with no frame begun');
    },
    flightRecording() {
      sendChanges();
      return packFlight([toJson(hello), ...link.backlog.recent()]);
    },
    flush,
    close(timeoutMs = CLOSE_TIMEOUT_MS) {
      closing ??= close(timeoutMs);
      return closing;
    },
  };
  const workings: Workings = { scope, recorder, hello, link, tunables, sendStatus };
  return workings;
}

/** It does not draw on `Math.random`, which a game may have seeded. */
function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}
