import { RecordKind } from '../protocol/records';
import type { Scope } from './api';
import { toText } from './batch-writer';
import type { Recorder } from './recorder';

/** A paused game can raise events for as long as it likes, with no frame to carry them. */
const MAX_WAITING = 1000;

export function createEvents(recorder: Recorder): Scope['event'] {
  const { writer } = recorder;
  const waiting: [name: string, text: string | undefined][] = [];

  function write(name: string, text: string | undefined): void {
    const textId = text === undefined ? 0 : recorder.text(text);
    if (!recorder.beginRow(RecordKind.event, writer.keep(name))) return;
    if (text !== undefined) writer.id(textId);
    writer.commit(RecordKind.event, text === undefined ? 0b1 : 0b11);
  }

  function writeWaiting(): void {
    if (waiting.length > 0) for (const [name, text] of waiting.splice(0)) write(name, text);
  }

  recorder.finishers.push(writeWaiting);
  recorder.holders.push(() => {
    const held = [...waiting];
    return () => waiting.splice(0, waiting.length, ...held);
  });

  return (name, text) => {
    try {
      if (recorder.inFrame) {
        writeWaiting();
        write(name, text);
      } else if (waiting.length < MAX_WAITING) waiting.push([toText(name), text === undefined ? text : toText(text)]);
      else recorder.warn('more than 1,000 events were raised between two frames; the rest was left out');
    } catch (error) {
      recorder.failed('event', error);
    }
  };
}
