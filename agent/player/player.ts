import type { Cause, TapeHead, Turn, Value } from '../../protocol/tape/format';
import type { CallSite, ReplayJob } from '../../protocol/tape/job';
import type { Attachment } from '../kit/attachment';
import { wrap } from '../kit/patch';
import { realNowMs, type Transport } from '../platform';
import { EVENT_TYPES, loadProgress } from '../tape/events';
import { STANDING_DOORS, watchLoads } from '../tape/loads';
import { TurnRandom } from '../tape/random';
import { type Delivery, Tape } from '../tape/tape';
import type { Workings } from '../workings';
import { Changes } from './changes';
import { ReplayClocks } from './clocks';
import { Host } from './host';
import { skipDrawing, watchOpenDoors } from './open-doors';
import { Pacer } from './pacer';
import { PageState, serveOldWheelListeners } from './page-state';
import { isLoad, isTimer, Requests, type Ticket } from './requests';
import { Scripts } from './scripts';
import { TICKS_OF_GRACE, Timers } from './timers';
import { Trace } from './trace';

/** Real milliseconds to wait for what the recording got: a load may have to be built first, and the rest is at hand. */
const LOAD_WAIT_MS = 20_000;
const OTHER_WAIT_MS = 2000;
/** For a script, once the page has stopped loading any. */
const SCRIPT_WAIT_MS = 500;
/** What has failed to come this often in a row is no longer waited for. */
const MISSES_BORNE = 2;
/** The host has this many characters to take before the replay waits for it. */
const MAX_WAITING = 2 ** 20;
const FLUSH_MS = 120_000;
const MAX_DOORS = 32;

const NO_TURN = { nows: [], dates: [], answers: [], requests: [] };

/** Gives the function that dispatches it after all. That takes a copy, since an event that was stopped may stay so. */
function holdBack(event: Event): () => void {
  const { currentTarget, type } = event;
  const copy = new (event.constructor as typeof Event)(type, event);
  event.stopImmediatePropagation();
  return () => currentTarget?.dispatchEvent(copy);
}

/** Plays a tape to the page: each turn in a task of its own, as fast as the game can take them. */
export class Player extends Tape<Ticket> {
  readonly isReplay = true;
  readonly transport: Transport = { open: () => this.host.open() };
  private readonly host = new Host((work) => this.own(work));
  private readonly pacer = new Pacer();
  private readonly clocks: ReplayClocks;
  private readonly dice: TurnRandom;
  private readonly requests: Requests;
  private readonly scripts: Scripts;
  private readonly timers: Timers;
  private readonly pageState: PageState;
  private readonly changes: Changes;
  private workings: Workings | undefined;
  /** The place of the turn that is being played, and of the one whose code is running, which may be further on. */
  private at = 0;
  private runningAt = 0;
  private running: Pick<Turn, 'answers' | 'requests'> = NO_TURN;
  private answers = 0;
  private offTapeTurns = 0;
  /** Answers that the tape does not have, and loads that it does not have and that have not come yet. */
  private readonly extras: (() => void)[] = [];
  /** Answers past the last that the tape has from a worker or an observer, each with the tick at which it is given. */
  private readonly surplus: { deliver(): void; tick: number }[] = [];
  private ticks = 0;
  private readonly newLoads = new Set<Ticket>();
  private readonly misses = new Map<string, number>();
  private readonly doors = new Set<string>();

  constructor(
    private readonly job: ReplayJob,
    head: TapeHead,
    private readonly turns: Turn[],
  ) {
    super();
    this.clocks = new ReplayClocks(head.epochMs);
    this.dice = new TurnRandom(head.seed);
    this.requests = new Requests(turns);
    this.scripts = new Scripts(turns);
    this.changes = new Changes(job);
    // The window's own events are on the tape too, and only those count.
    const keepOut = (event: Event): unknown => this.isInTurn || event.stopImmediatePropagation();
    for (const type of EVENT_TYPES) addEventListener(type, keepOut, true);
    this.pageState = new PageState(head);
    this.timers = new Timers(this, () => this.clocks.presentMs);
    serveOldWheelListeners(() => this.isOwn);
    skipDrawing();
    watchOpenDoors((did, isCertain) => this.isOwn || this.tellDoor(did, isCertain));
    watchLoads(this);
    this.holdTime();
    this.holdEarlyFrames();
  }

  get caller(): string {
    const { cause } = this.turns[this.at];
    return cause.kind === 'event' ? `${cause.type} listener` : cause.kind === 'tick' ? 'frame callback' : 'callback';
  }

  /** The tag's clock runs while a page loads, and a game that then connects by itself starts another. */
  private get time(): number {
    const recorder = this.workings?.recorder;
    return recorder?.frame ? recorder.clock.time : 0;
  }

  async play(): Promise<void> {
    const { turns, host, pacer, job } = this;
    let error: string | undefined;
    try {
      for (; this.at < turns.length && !(this.time > Number(job.to)); this.at++) {
        await pacer.nextTask();
        while (this.extras.length > 0) await this.runOffTape(this.extras.shift() as () => void);
        if (pacer.isNewsDue || host.waiting > MAX_WAITING) await this.tellTime(host.waiting > MAX_WAITING);
        await this.playTurn(turns[this.at]);
      }
      this.changes.finish(this.workings);
    } catch (thrown) {
      error = thrown instanceof Error ? thrown.message : String(thrown);
    }
    this.at = turns.length - 1;
    let isFlushed = false;
    this.own(() => void (this.workings?.scope.flush(FLUSH_MS) ?? Promise.resolve()).then(() => (isFlushed = true)));
    while (!isFlushed) await Promise.all([pacer.nap(), this.tellTime(true)]);
    await host.send({ end: true, error });
  }

  bind(workings: Workings, attachment?: Attachment): void {
    const { recorder } = workings;
    this.workings = workings;
    this.changes.watch(workings);
    if (!attachment || !this.job.traces) return;
    const trace = new Trace(this);
    recorder.finishers.push(() => attachment.guard(() => attachment.game && trace.record(recorder, attachment.game)));
  }

  tellStack(stack: CallSite[]): void {
    void this.host.send({ stack });
  }

  request(door: string, detail: Value): Ticket {
    const ticket = this.requests.match(door, detail, this.enter(door).running.requests);
    if (!ticket.isOnTape && isLoad(door)) this.newLoads.add(ticket);
    return ticket;
  }

  arrive(ticket: Ticket, delivery: Delivery): void {
    const deliver = typeof delivery === 'function' ? delivery : holdBack(delivery);
    if (ticket.held.length < ticket.due) ticket.held.push(deliver);
    else if (!ticket.isOnTape) this.extras.push(deliver);
    // In the recording it was still on its way when the tape ended, unless the code has changed.
    else if (STANDING_DOORS.includes(ticket.door)) this.surplus.push({ deliver, tick: this.ticks + TICKS_OF_GRACE });
    this.newLoads.delete(ticket);
  }

  answer(live: boolean): boolean {
    return this.enter('answer').running.answers[this.answers++] ?? live;
  }

  protected now(): number {
    return this.clocks.now();
  }

  protected dateNow(): number {
    return this.clocks.dateNow();
  }

  protected random(): number {
    return this.dice.next();
  }

  protected beginTick(timestampMs: number, hasCallbacks: boolean): number {
    const { cause } = this.turns[this.at];
    if (cause.kind === 'tick') this.loop?.listener.begin(timestampMs, hasCallbacks, cause.step);
    return timestampMs;
  }

  /** A script cannot be held back, so it takes its turn when it comes. */
  protected beginScript(sign: string): void {
    this.begin(this.scripts.claim(sign, this.at));
  }

  /** With no place, the turn is not on the tape. */
  private begin(place: number | undefined, ms = this.clocks.latestMs): void {
    const turn = place === undefined ? { ...NO_TURN, ms, index: -1 / (++this.offTapeTurns + 1) } : this.turns[place];
    this.running = turn;
    this.runningAt = place ?? this.at;
    this.answers = 0;
    this.clocks.begin(turn, this.runningAt > this.at);
    this.dice.begin(turn.index);
  }

  private async playTurn(turn: Turn): Promise<void> {
    const { cause, states, ms } = turn;
    for (const [name, values] of states) {
      if (name === 'size') await this.resize(Number(values[0]), Number(values[1]));
      else if (name === 'loaded') await this.waitFor(name, () => loadProgress() >= Number(values[0]), LOAD_WAIT_MS);
      else this.pageState.set(name, values, ms);
    }
    if (cause.kind === 'tick') return this.playTick(ms);
    if (cause.kind === 'script') return this.awaitScript(cause.sign);
    if (cause.kind === 'arrival') return this.playArrival(cause.ticket);
    if (cause.kind === 'event') return this.playEvent(cause);
    if (!this.changes.overrides(cause.text, this.time)) this.run(this.at, () => this.host.order(cause.text));
  }

  private playEvent(cause: Extract<Cause, { kind: 'event' }>): void {
    const [event, target] = this.pageState.make(cause);
    this.run(this.at, () => target.dispatchEvent(event));
  }

  private async playTick(ms: number): Promise<void> {
    const { timers, workings, newLoads, surplus } = this;
    // What only today's code loads comes before the next frame, however fast the replay runs.
    if (newLoads.size > 0) await this.waitFor('new load', () => newLoads.size === 0, OTHER_WAIT_MS);
    newLoads.clear();
    for (let timer = timers.dueBy(ms); timer; timer = timers.dueBy(ms))
      await this.runOffTape(timers.fire.bind(timers, timer), timer.dueMs);
    timers.countTick(ms);
    for (this.ticks++; surplus[0]?.tick <= this.ticks; surplus.shift()) await this.runOffTape(surplus[0].deliver);
    // What the game does about a change, as React renders again, is a turn that the tape does not have.
    if (workings && this.changes.due(workings).length > 0) await this.runOffTape(() => this.changes.apply(workings));
    this.begin(this.at);
    await this.pacer.frame(ms);
  }

  private async playArrival(number: number): Promise<void> {
    const ticket = this.requests.reach(number);
    if (!ticket) return;
    const { door, detail, held } = ticket;
    const waitMs = isLoad(door) || door === 'Worker' ? LOAD_WAIT_MS : OTHER_WAIT_MS;
    const hasCome = isTimer(door) || held.length > 0 || (await this.waitFor(door, () => held.length > 0, waitMs));
    if (!hasCome) this.tellDoor(`waited in vain for ${detail ? `\`${detail}\`` : `its ${door}`}`, isLoad(door));
    ticket.due--;
    const timer = this.timers.of(ticket);
    const deliver = timer ? () => this.timers.fire(timer) : held.shift();
    if (deliver) this.run(this.at, deliver);
  }

  /** The recording may have had code that a replay has not, such as a browser's extension or its console. */
  private async awaitScript(sign: string): Promise<void> {
    const hasRun = (): boolean => this.scripts.hasRun(this.at);
    if (sign === '' || hasRun()) return;
    const untilMs = realNowMs() + 3 * LOAD_WAIT_MS;
    const isLoading = async (): Promise<boolean> =>
      (await this.host.send({ time: this.time })).isLoading || document.readyState !== 'complete';
    while ((await isLoading()) && !hasRun() && realNowMs() < untilMs) await this.pacer.nap();
    await this.waitFor(`script ${sign}`, hasRun, SCRIPT_WAIT_MS);
  }

  private async resize(width: number, height: number): Promise<void> {
    await this.host.send({ size: [width, height] });
    await this.waitFor('size', () => innerWidth === width && innerHeight === height, OTHER_WAIT_MS);
  }

  private async waitFor(what: string, isReady: () => boolean, limitMs: number): Promise<boolean> {
    const { pacer, timers, misses } = this;
    const missed = misses.get(what) ?? 0;
    const startMs = realNowMs();
    await pacer.nextTask();
    while (!isReady() && missed < MISSES_BORNE && realNowMs() - startMs < limitMs) {
      await pacer.nap();
      if (pacer.isNewsDue) await this.tellTime(false);
      // Today's code may need a step that the tape does not have, to get there.
      const timer = timers.dueBy(this.clocks.latestMs + realNowMs() - startMs);
      const extra = this.extras.shift() ?? (timer && (() => timers.fire(timer)));
      if (extra) await this.runOffTape(extra);
    }
    misses.set(what, isReady() ? 0 : missed + 1);
    return isReady();
  }

  private run(place: number | undefined, work: () => unknown, ms?: number): void {
    this.begin(place, ms);
    this.linger();
    try {
      work();
    } catch (error) {
      reportError(error);
    }
  }

  private runOffTape(work: () => void, ms?: number): Promise<void> {
    this.run(undefined, work, ms);
    return this.pacer.nextTask();
  }

  /** A script that has loaded early must not get the frames that came before it. */
  private holdEarlyFrames(): void {
    wrap<typeof requestAnimationFrame>(globalThis, 'requestAnimationFrame', (request) => (callback) => {
      const place = this.enter('frame').runningAt;
      const held = (ms: number): unknown => (this.at < place ? request(held) : callback(ms));
      return request(place > this.at ? held : callback);
    });
  }

  private async tellTime(waits: boolean): Promise<void> {
    const told = this.host.send({ time: this.time });
    if (!waits) return;
    await told;
    await this.pacer.nextTask();
  }

  private tellDoor(did: string, isCertain: boolean): void {
    if (this.doors.has(did) || (this.doors.size >= MAX_DOORS && !isCertain)) return;
    this.doors.add(did);
    void this.host.send({ door: { did, isCertain, time: this.time } });
  }
}
