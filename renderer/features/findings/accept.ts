import type { Acceptance } from '../../../core/analysis/config';
import { request, useHub } from '../../kit/hub/connection';
import { complain } from '../../kit/ui/toasts';
import { scopeOf } from './entries';

/** Changes `accept` in the config file that `camscope check` reads too. The hub then judges the open runs again. */
function changeEntries(change: (entries: Acceptance[]) => Acceptance[]): void {
  const config = useHub.getState().state?.checks.config ?? {};
  const entries = change(config.accept ?? []);
  request('setChecks', { config: { ...config, accept: entries.length > 0 ? entries : undefined } }).catch(complain);
}

const isAmong = (entry: Acceptance, some: Acceptance[]): boolean =>
  some.some((other) => scopeOf(other) === scopeOf(entry));

export function accept(added: Acceptance[]): void {
  changeEntries((entries) => [...entries, ...added.filter((entry) => !isAmong(entry, entries))]);
}

export function takeBack(decision: Acceptance[]): void {
  changeEntries((entries) => entries.filter((entry) => !isAmong(entry, decision)));
}

export function setReason(decision: Acceptance[], why: string): void {
  changeEntries((entries) =>
    entries.map((entry) => (isAmong(entry, decision) ? { ...entry, why: why.trim() || undefined } : entry)),
  );
}
