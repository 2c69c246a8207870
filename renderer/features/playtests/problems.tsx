import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { timeText } from '../../../core/playtests/words';
import { countsAgainst } from '../../../core/report/verdict';
import type { LevelOverview } from '../../../core/viewer-protocol';
import { SEVERITY_ICONS, Section, SteadyIcon } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { choose, useView } from './view';

type Problem = LevelOverview['problems'][number];

/** A level's problems. The map shows the one that is chosen, or else all. */
export function Problems({ level, overview }: { level: number; overview: LevelOverview }): ReactNode {
  const chosen = useView(({ problem }) => problem);
  const faults = overview.problems.filter(countsAgainst);
  const notes = overview.problems.filter((problem) => !countsAgainst(problem));
  const rows = (problems: Problem[]): ReactNode =>
    problems.map((problem) => (
      <Row
        key={problem.id}
        problem={problem}
        runs={overview.runs}
        isChosen={problem.id === chosen}
        onClick={() => choose({ level, problem: problem.id === chosen ? undefined : problem.id })}
      />
    ));
  return (
    <>
      <Section title="Problems" aside={faults.length === 0 && 'none'}>
        {faults.length > 0 && (
          <button type="button" className="row" aria-pressed={chosen === undefined} onClick={() => choose({ level })}>
            All together
          </button>
        )}
        {rows(faults)}
      </Section>
      {notes.length > 0 && <Section title="Notes, which do not count">{rows(notes)}</Section>}
    </>
  );
}

interface RowProps {
  problem: Problem;
  runs: number;
  isChosen: boolean;
  onClick(): void;
}

function Row({ problem, runs, isChosen, onClick }: RowProps): ReactNode {
  const { severity, accepted, message, rule, camera, seconds, cause, fix, why } = problem;
  return (
    <>
      <button type="button" className="row entry" aria-pressed={isChosen} onClick={onClick}>
        <span role="img" aria-label={accepted ? 'accepted' : severity} className={severity}>
          <SteadyIcon icon={accepted ? CircleCheck : SEVERITY_ICONS[severity]} />
        </span>
        <span className="grow">
          {withNames(message)}
          <span className="dim">
            {[rule, camera].filter(Boolean).join(' · ')} · in {count(problem.runs)} of {counted(runs, 'run')} · touches{' '}
            {timeText(seconds)}
          </span>
          {why && <span className="dim">Meant: {why}</span>}
        </span>
      </button>
      {isChosen && cause && <p className="about">{withNames(cause.text)}</p>}
      {isChosen && fix && (
        <p className="about">
          <b>Usual fix.</b> {withNames(fix)}
        </p>
      )}
    </>
  );
}
