import type { Frame, ZoneSample } from '../../protocol/frame';
import type { LogMessage, MarkMessage } from '../../protocol/messages';
import { RunModel, withoutShape } from '../model/model';
import type { Source } from '../source';
import { partsOf } from './csv';

/** An event of Chrome's trace event format. Times are microseconds. */
interface TraceEvent {
  name: string;
  ph: 'X' | 'C' | 'i' | 'M';
  ts: number;
  cat?: string;
  dur?: number;
  /** How far an instant's line reaches: its thread, or the whole trace. */
  s?: 't' | 'g';
  tid?: number;
  args?: object;
}

const THREADS = { frames: 1, events: 2 };

/** Writes zones as slices inside their frames, numbers as counters, and events, edits and marks as instants. */
export async function* writeTrace(source: Source): AsyncGenerator<string> {
  const tracer = new Tracer();
  let separator = '\n';
  const textOf = (event: TraceEvent): string => {
    const text = separator + JSON.stringify({ pid: 1, tid: THREADS.frames, ...event });
    separator = ',\n';
    return text;
  };
  yield '{"traceEvents":[';
  for await (const group of source.messages)
    yield group
      .flatMap((message) => tracer.take(message))
      .map(textOf)
      .join('');
  yield tracer.finish().map(textOf).join('');
  yield '\n],"displayTimeUnit":"ms"}\n';
}

class Tracer {
  private readonly model = new RunModel(withoutShape);
  /** The last text of each value that is a state. */
  private readonly states = new Map<string, string>();
  /** Viewers drop what is before 0, so a run that starts there is moved up. */
  private origin?: number;
  private time = 0;
  private busyUntil = 0;

  take(message: LogMessage): TraceEvent[] {
    switch (message.type) {
      case 'hello':
        return [
          { name: 'process_name', ph: 'M', ts: 0, args: { name: message.name } },
          ...Object.entries(THREADS).map(
            ([name, tid]): TraceEvent => ({ name: 'thread_name', ph: 'M', ts: 0, tid, args: { name } }),
          ),
        ];
      case 'frame':
        return this.frame(message);
      case 'tuned':
        return [this.instant('edit', message.path, message.time, { value: message.value, refused: message.refused })];
      case 'mark':
        this.model.add(message);
        return [];
      default:
        return [];
    }
  }

  finish(): TraceEvent[] {
    const eventOf = ({ text, time }: MarkMessage): TraceEvent => ({
      ...this.instant('mark', text || 'mark', time),
      s: 'g',
    });
    return this.model.listMarks().map(eventOf);
  }

  private frame(frame: Frame): TraceEvent[] {
    this.origin ??= Math.min(0, frame.time);
    this.time = frame.time;
    const ts = this.microseconds(frame.time);
    const events = this.slices(frame);
    const count = (name: string, value: number): void => {
      if (Number.isFinite(value)) events.push({ name, cat: 'value', ph: 'C', ts, args: { value } });
    };
    if (frame.dt !== undefined) count('dt (ms)', frame.dt * 1000);
    for (const [name, value] of Object.entries(frame.values ?? {}).flatMap((entry) => partsOf(...entry))) {
      if (typeof value !== 'string') count(name, Number(value));
      else if (this.states.get(name) !== value) {
        this.states.set(name, value);
        events.push(this.instant('state', `${name}: ${value}`));
      }
    }
    for (const { name, text } of frame.events ?? []) events.push(this.instant('event', name, frame.time, { text }));
    for (const { name, cut } of frame.cameras ?? []) if (cut) events.push(this.instant('cut', `cut: ${name}`));
    if (frame.dropped) events.push(this.instant('dropped', 'dropped frames', frame.time, { count: frame.dropped }));
    if (frame.clockRestart !== undefined) events.push(this.instant('clock', 'the clock started again'));
    return events;
  }

  /** Slices of a thread must nest, so a frame waits for the one before, and a zone ends no later than its parent. */
  private slices(frame: Frame): TraceEvent[] {
    const start = Math.max(this.microseconds(frame.time), this.busyUntil);
    const zones = timedZones(frame.zones ?? []);
    const length = zones.reduce((most, zone) => Math.max(most, zone.end), lengthOf(frame.duration));
    const slice = (name: string, cat: string, from: number, to: number): TraceEvent => {
      const [ts, end] = [onGrid(start + from), onGrid(start + to)];
      return { name, cat, ph: 'X', ts, dur: end - ts };
    };
    const events: TraceEvent[] = [
      { ...slice('frame', 'frame', 0, length), args: { frame: frame.frame, time: frame.time } },
    ];
    const open: TimedZone[] = [];
    for (const zone of zones) {
      while (open.length > 0 && !contains(open[open.length - 1], zone)) {
        // A sibling that rounding made overlap gives way.
        zone.start = Math.max(zone.start, open.pop()?.end ?? 0);
      }
      zone.end = Math.max(zone.start, Math.min(zone.end, open.at(-1)?.end ?? length));
      open.push(zone);
      events.push(slice(zone.name, 'zone', zone.start, zone.end));
    }
    this.busyUntil = onGrid(start + length);
    return events;
  }

  private instant(cat: string, name: string, time = this.time, args?: object): TraceEvent {
    return { name, cat, ph: 'i', s: 't', tid: THREADS.events, ts: this.microseconds(time), args };
  }

  private microseconds(time: number): number {
    return onGrid(Math.max(0, time - (this.origin ?? 0)) * 1e6);
  }
}

/** In microseconds from the frame's start. */
interface TimedZone {
  name: string;
  start: number;
  end: number;
  depth?: number;
}

/** A zone with no `start` follows the one before it at its depth, or starts with its parent. */
function timedZones(zones: ZoneSample[]): TimedZone[] {
  const nextStart = new Map<number, number>();
  const timed = zones.map(({ name, start: given, duration, depth }) => {
    const start = given === undefined ? (nextStart.get(depth ?? 0) ?? 0) : lengthOf(given);
    const end = start + lengthOf(duration);
    nextStart.set(depth ?? 0, end).set((depth ?? 0) + 1, start);
    return { name, start, end, depth };
  });
  return timed.sort((a, b) => a.start - b.start || (a.depth ?? 0) - (b.depth ?? 0) || b.end - a.end);
}

function contains(outer: TimedZone, zone: TimedZone): boolean {
  const deeper = outer.depth === undefined || zone.depth === undefined || zone.depth > outer.depth;
  return deeper && zone.start < outer.end;
}

function lengthOf(milliseconds = 0): number {
  return Number.isFinite(milliseconds * 1e6) && milliseconds > 0 ? milliseconds * 1000 : 0;
}

/** Viewers add `ts` and `dur`, then round to nanoseconds. With eighths of a microsecond, both are exact. */
function onGrid(microseconds: number): number {
  return Math.round(microseconds * 8) / 8;
}
