import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../protocol/errors';
import { IconButton } from './controls';
import { sentence } from './format';

const NEWS_MS = 5000;
const MAX_TOASTS = 4;

interface Toast {
  text: string;
  isError: boolean;
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function dismiss(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

function add(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MAX_TOASTS),
  }));
}

export function tell(text: string): void {
  const toast = { text, isError: false };
  add(toast);
  setTimeout(() => dismiss(toast), NEWS_MS);
}

/** It stays until it is dismissed. Fit for `.catch(complain)`. */
export function complain(error: unknown): void {
  add({ text: sentence(messageOf(error)), isError: true });
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts">
      {useToasts().toasts.map((toast) => (
        <div
          key={toast.text}
          className={toast.isError ? 'toast error' : 'toast'}
          role={toast.isError ? 'alert' : 'status'}
        >
          {toast.isError ? <CircleAlert size={15} /> : <Info size={15} />}
          <span>{toast.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
