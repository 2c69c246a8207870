import { createNanoEvents } from 'nanoevents';
import { create } from 'zustand';

/** The shell's dock listens to these. */
export const panelRequests = createNanoEvents<{ show(id: string): void }>();

/** By a panel's id. One that is closed, behind another tab or behind a maximized panel is not on screen. */
export const useOnScreen = create<Record<string, boolean>>(() => ({}));

/** Brings a panel to the front, opening it if need be. */
export function showPanel(id: string): void {
  panelRequests.emit('show', id);
}

export function isOnScreen(id: string): boolean {
  return useOnScreen.getState()[id] === true;
}
