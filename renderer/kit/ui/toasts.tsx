import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../protocol/errors';
import { IconButton } from './controls';
import { clockTime, sentence } from './format';

/** News stays until the user does something else, and for at least this long. */
const NEWS_MS = 8000;
const MAX_TOASTS = 3;
const MAX_KEPT = 200;

interface Message {
  text: string;
  isError: boolean;
  epochMs: number;
}

const useMessages = create<{ all: Message[]; shown: Message[] }>(() => ({ all: [], shown: [] }));

function dismiss(goes: (message: Message) => boolean): void {
  const { shown } = useMessages.getState();
  if (shown.some(goes)) useMessages.setState({ shown: shown.filter((message) => !goes(message)) });
}

/** It takes the place of earlier news. */
function add(given: string, isError: boolean): void {
  const message = { text: sentence(given), isError, epochMs: Date.now() };
  useMessages.setState(({ all, shown }) => ({
    all: [...all, message].slice(-MAX_KEPT),
    shown: [...shown.filter((other) => other.isError && other.text !== message.text), message].slice(-MAX_TOASTS),
  }));
}

export function tell(text: string): void {
  add(text, false);
}

/** It stays until it is dismissed. Fit for `.catch(complain)`. */
export function complain(error: unknown): void {
  add(messageOf(error), true);
}

export function Toasts(): ReactNode {
  useEffect(() => {
    const listening = new AbortController();
    const moveOn = ({ target }: Event): void => {
      if (!(target as Element).closest?.('.toast'))
        dismiss(({ isError, epochMs }) => !isError && Date.now() - epochMs > NEWS_MS);
    };
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, moveOn, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <div className="toasts">
      {useMessages().shown.map((message) => (
        <div
          key={message.text}
          className={message.isError ? 'toast error' : 'toast'}
          role={message.isError ? 'alert' : 'status'}
        >
          {message.isError ? <CircleAlert size={15} /> : <Info size={15} />}
          <span>{message.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss((other) => other === message)} />
        </div>
      ))}
    </div>
  );
}

/** All that this window has said, newest first. */
export function MessageLog(): ReactNode {
  const { all } = useMessages();
  if (all.length === 0) return <p>There has been no message yet.</p>;
  return [...all.entries()].reverse().map(([place, { text, isError, epochMs }]) => (
    <div key={place} className="message">
      <time className="dim">{clockTime(epochMs)}</time>
      <span className={isError ? 'error' : undefined}>{text}</span>
    </div>
  ));
}
