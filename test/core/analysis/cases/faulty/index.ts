import { BAD_DATA } from './bad-data';
import { CLOCK_FAULTS } from './clocks';
import { DIRECTION } from './direction';
import { FRAMING } from './framing';
import { JITTER } from './jitter';
import { LEVEL } from './level';
import { LOOKING } from './looking';
import { POPS } from './pops';
import { SMOOTHING } from './smoothing';
import { TURNS } from './turns';

/** A case's place here picks its seeds and clocks. */
export const FAULTY = {
  ...BAD_DATA,
  ...POPS,
  ...JITTER,
  ...SMOOTHING,
  ...TURNS,
  ...FRAMING,
  ...DIRECTION,
  ...LEVEL,
  ...CLOCK_FAULTS,
  ...LOOKING,
};
