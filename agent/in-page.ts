import type { ConnectOptions, Scope } from './api';
import type { Socket, Transport } from './platform';

/** What the agent has only in a web page. */

export const PAGE_KEY = Symbol.for('camscope.page');

/** A page that has the script tag. That is another copy of this code, perhaps of another version, so this stays small. */
export interface TaggedPage {
  attach(engine: string, options: object): Scope;
  /** The game connects by itself, and needs no attaching. */
  connect(options: ConnectOptions | undefined): Scope;
}

export function taggedPage(): TaggedPage | undefined {
  return Reflect.get(globalThis, PAGE_KEY);
}

const ASKER = `onconnect=({ports:[p]})=>p.onmessage=e=>fetch(e.data,{method:'HEAD',mode:'no-cors'}).then(()=>p.postMessage(1),()=>{})`;

let asker: MessagePort | undefined;
const waiting = new Set<() => void>();

export const IN_PAGE: Transport = {
  open: (url) => new WebSocket(url) as Socket,
  /** A shared worker asks, since its failures do not show in the page's console, nor make Firefox hold back the next socket. */
  askFor(url, onThere) {
    if (!asker) {
      asker = new SharedWorker(URL.createObjectURL(new Blob([ASKER], { type: 'text/javascript' }))).port;
      asker.onmessage = () => {
        for (const each of waiting) waiting.delete(each) && each();
      };
    }
    waiting.add(onThere);
    asker.postMessage(new URL(url.replace(/^ws/, 'http'), location.href).href);
  },
};
