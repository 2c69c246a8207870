import { useReducer } from 'react';

/** Gives a function that renders the component again, for state that lives outside React. */
export function useRerender(): () => void {
  return useReducer((count: number) => count + 1, 0)[1];
}
