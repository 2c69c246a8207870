import type { ActionList } from '../actions/action';

export const debugViewActions: ActionList = () => [];
