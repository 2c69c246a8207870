import type { ActionList } from '../actions/action';

export const tuningActions: ActionList = () => [];
