import { packFlight } from '../protocol/flight';
import { toJson } from '../protocol/json';
import { type Hello, type Order, RUNNING } from '../protocol/messages';
import { REPLAY_MARK } from '../protocol/records';
import type { Scope } from './api';
import { toText } from './batch-writer';
import { Commands } from './commands';
import { createFrames } from './frames';
import { Link } from './link';
import { inBackground, type Transport } from './platform';
import { Recorder } from './recorder';
import { Replayer } from './replay';
import { Tunables } from './tunables';
import { pageTuning } from './tuning/page-tuning';
import { createVocabulary, guarded } from './vocabulary';

/** With a timer's usual lateness, batches are then at most 100 ms apart. */
const SEND_INTERVAL_MS = 97;
const FLUSH_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 5000;
/** A timer set for longer than this, or for Infinity, fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A scope that records, with its insides. The adapter kit uses those, since it decides what a frame is and when to dial. */
export class Workings {
  readonly scope: Scope;
  readonly link: Link;
  readonly recorder: Recorder;
  readonly tunables: Tunables;
  adapter?: { obey(order: Order): void; status(): object };
  private readonly replayer: Replayer;
  private readonly commands: Commands;
  private readonly timer: ReturnType<typeof setInterval>;
  private readonly page: Document | undefined = globalThis.document;
  private wasShort = false;

  constructor(
    readonly hello: Hello,
    transport: Transport,
  ) {
    this.link = new Link(hello, transport, {
      opened: this.sendStatus,
      closed: () => this.release(),
      order: (order) => this.obey(order),
      complain: (text) => this.recorder.log(text),
      short: (seconds) => this.warnOfShortHistory(seconds),
    });
    this.recorder = new Recorder(this.link, hello);
    this.tunables = new Tunables(this.recorder);
    this.replayer = new Replayer(this.recorder, this.tunables);
    this.commands = new Commands(this.recorder, () => (this.replayer.disturbed = true));
    this.timer = inBackground(setInterval(() => this.sendChanges(), SEND_INTERVAL_MS));
    this.page?.addEventListener('visibilitychange', this.sendStatus);
    this.scope = this.createScope();
  }

  readonly sendStatus = (): void => {
    this.recorder.sendBatch();
    this.link.sendNow({
      type: 'status',
      ...this.recorder.clock.control,
      hidden: this.page?.hidden || undefined,
      replaySeconds: this.replayer.seconds,
      ...this.adapter?.status(),
    });
  };

  private createScope(): Scope {
    const { recorder, link, tunables, commands, hello } = this;
    let closing: Promise<void> | undefined;
    return {
      ...createVocabulary(recorder),
      // A loop that never yields never lets the timer look.
      ...createFrames(recorder, () => hello.simulated && tunables.poll()),
      get connected() {
        return link.connected;
      },
      mark: guarded(recorder, 'mark', (text) => {
        recorder.note({ type: 'mark', id: newId(), time: recorder.clock.time, text: text ? toText(text) : undefined });
      }),
      tune: guarded(recorder, 'tune', tunables.register.bind(tunables)) as Scope['tune'],
      loadTuning: (file) => tunables.load(file),
      replay: guarded(recorder, 'replay', (game) => {
        const handle = this.replayer.register(game);
        this.sendStatus();
        return handle;
      }),
      command: guarded(recorder, 'command', commands.register.bind(commands)),
      flightRecording: () => {
        this.sendChanges();
        return packFlight([toJson(hello), ...link.backlog.recent()]);
      },
      flush: (timeoutMs) => this.flush(timeoutMs),
      close: (timeoutMs = CLOSE_TIMEOUT_MS) => (closing ??= this.close(timeoutMs)),
    };
  }

  private obey(order: Order): void {
    const { recorder, link } = this;
    if (order.type === 'edit') this.tunables.edit(order);
    else if (order.type === 'release') this.release();
    else if (order.type === 'run') {
      this.commands.run(order.name, order.argument, (error) => link.sendNow({ type: 'ran', id: order.id, error }));
    } else if (order.type === 'replay') {
      const outcome = this.replayer.slice(order.range, (batch) => link.sendBytesNow(batch.fill(REPLAY_MARK, 0, 1)));
      link.sendNow({ type: 'ran', id: order.id, ...outcome });
    } else if (order.type === 'control' || order.type === 'step') {
      if (order.type === 'step') recorder.clock.step(order.count);
      else recorder.clock.set(order);
      this.sendStatus();
    } else this.adapter?.obey(order);
  }

  private release(): void {
    this.recorder.clock.set(RUNNING);
    this.commands.release();
    this.sendStatus();
  }

  private warnOfShortHistory(seconds: number): void {
    if (this.wasShort) return;
    this.wasShort = true;
    this.recorder.warn(`the flight recorder is full, and keeps only the last ${seconds.toFixed(1)} s in place of 30`);
  }

  private sendChanges(): void {
    this.recorder.sendBatch();
    this.tunables.poll();
  }

  private flush(timeoutMs = FLUSH_TIMEOUT_MS): Promise<boolean> {
    this.sendChanges();
    return this.link.flush(
      typeof timeoutMs === 'number' && timeoutMs >= 0 ? Math.min(timeoutMs, MAX_TIMER_MS) : FLUSH_TIMEOUT_MS,
    );
  }

  private async close(timeoutMs: number): Promise<void> {
    const { recorder } = this;
    // A game may close from inside its last update. Waiting one turn lets that frame end.
    await undefined;
    if (recorder.inFrame) recorder.endFrame();
    clearInterval(this.timer);
    this.page?.removeEventListener('visibilitychange', this.sendStatus);
    const flushed = this.flush(timeoutMs);
    recorder.closed = true;
    if (pageTuning().live === this.scope) pageTuning().live = undefined;
    await flushed;
    this.link.stop();
  }
}

/** It does not draw on `Math.random`, which a game may have seeded. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}
