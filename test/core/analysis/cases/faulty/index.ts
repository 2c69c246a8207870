import { BAD_DATA } from './bad-data';
import { DIRECTION } from './direction';
import { FRAMING } from './framing';
import { JITTER } from './jitter';
import { POPS } from './pops';
import { SMOOTHING } from './smoothing';
import { TURNS } from './turns';

/** A case's place here picks its seeds and clocks. */
export const FAULTY = { ...BAD_DATA, ...POPS, ...JITTER, ...SMOOTHING, ...TURNS, ...FRAMING, ...DIRECTION };
