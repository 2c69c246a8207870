import { reasonOf } from '../batch-writer';
import { taggedPage } from '../in-page';
import type { Options } from '../kit/engine';
import { Recording } from '../tape/recording';
import { Page } from './page';

/** The script of the tag: it starts the tape, finds the page's engine, and attaches to it. */

const isOff = (setting = ''): boolean => /^(off|false|no)$/i.test(setting);

function optionsOf({ url, name, pictures, unitsPerMeter }: DOMStringMap): Options {
  return {
    url: url || undefined,
    name: name || undefined,
    pictures: isOff(pictures) ? false : undefined,
    space: Number(unitsPerMeter) > 0 ? { unitsPerMeter: Number(unitsPerMeter) } : undefined,
  };
}

function startTape({ tape, storage = '' }: DOMStringMap): Recording | undefined {
  try {
    return isOff(tape) ? undefined : new Recording(storage.split(/\s*,\s*/).filter(Boolean));
  } catch (error) {
    console.warn(`camscope: no tape is recorded: ${reasonOf(error)}`);
    return undefined;
  }
}

if (!taggedPage()) {
  const settings = document.currentScript?.dataset ?? {};
  Page.install(optionsOf(settings), startTape(settings));
}
