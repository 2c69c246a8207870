import type { ReactNode } from 'react';
import type { Finding } from '../../../core/analysis/finding';
import { cellsOf, type Row } from '../../../core/compare/comparison';
import { apartLine, gapLines } from '../../../core/compare/text';
import type { SecondTake } from '../../kit/session/second-take';
import type { Session } from '../../kit/session/session';
import { Section } from '../../kit/ui/controls';
import { rangeText, seconds } from '../../kit/ui/format';
import { usesTape } from './what-if';

const MAX_FINDINGS = 30;

export function ComparisonView({ session, take }: { session: Session; take: SecondTake }): ReactNode {
  const { comparison, kind } = take;
  const { start, duration } = comparison.a.summary;
  const isReplay = kind === 'what-if' && usesTape(session);
  const [first, second] = kind === 'what-if' ? ['As played', isReplay ? 'Replayed' : 'What-if'] : ['This', 'Second'];
  return (
    <>
      <Section title={take.label} aside={rangeText({ start, end: start + duration }, session.timeline.startTime)}>
        <table className="takes">
          <thead>
            <tr>
              <td />
              <th>{first}</th>
              <th>
                <span className="second-value">{second}</span>
              </th>
              <td />
            </tr>
          </thead>
          <tbody>
            {[...comparison.figures, ...comparison.rules].map((row) => (
              <TableRow key={row.name} row={row} />
            ))}
          </tbody>
        </table>
        {!isReplay && <p className="compare-text dim">{apartLine(comparison)}</p>}
        {gapLines(comparison, 'The first take', 'The second take').map((line) => (
          <p key={line} className="compare-text error">
            {line}
          </p>
        ))}
      </Section>
      <Findings session={session} title={first} findings={comparison.a.findings} offset={0} />
      <Findings session={session} title={second} findings={comparison.b.findings} offset={take.offset} />
    </>
  );
}

function TableRow({ row }: { row: Row }): ReactNode {
  const [a, b, change] = cellsOf(row);
  return (
    <tr>
      <th>{row.label}</th>
      <td>{a}</td>
      <td>{b}</td>
      <td className={row.verdict ?? 'dim'}>{change}</td>
    </tr>
  );
}

function Findings(props: { session: Session; title: string; findings: Finding[]; offset: number }): ReactNode {
  const { session, title, findings, offset } = props;
  if (findings.length === 0) return null;
  const more = findings.length > MAX_FINDINGS ? `the first ${MAX_FINDINGS} of ${findings.length}` : undefined;
  return (
    <Section title={`${title}: findings`} aside={more}>
      {findings.slice(0, MAX_FINDINGS).map(({ id, rule, severity, start, message }) => (
        <button
          key={id}
          type="button"
          className="row"
          title={message}
          onClick={() => session.move((playhead) => playhead.seekTime(start - offset))}
        >
          <span className={`grow clip ${severity}`}>{rule}</span>
          <span className="dim">{seconds(start - offset, session.timeline.startTime)}</span>
        </button>
      ))}
    </Section>
  );
}
