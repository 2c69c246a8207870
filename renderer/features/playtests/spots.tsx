import { type ReactNode, useEffect, useRef } from 'react';
import { counted } from '../../../core/analysis/words/units';
import type { MapDrawing } from '../../../core/playtests/drawing';
import type { SpotWords } from '../../../core/playtests/trouble-map';
import { findingName } from '../../../core/report/batch';
import type { MapChoice } from '../../../core/viewer-protocol';
import { Section } from '../../kit/ui/controls';
import { count, seconds } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { complain } from '../../kit/ui/toasts';
import { useAnswer } from './use-answer';
import { openMoment, useView } from './view';

/** So many hot spots are listed. The map has them all, and one that is clicked there joins the list. */
const SPOTS_LISTED = 30;

export function Spots({
  choice,
  drawing,
  spots,
}: {
  choice: MapChoice;
  drawing: MapDrawing;
  spots: SpotWords[];
}): ReactNode {
  const chosen = useView(({ spot }) => spot);
  const listed = [...spots.entries()].filter(([i]) => i < SPOTS_LISTED || i === chosen);
  return (
    <div className="scroll">
      <Section
        title="Hot spots"
        aside={spots.length > listed.length ? `the worst of ${count(spots.length)}` : 'worst first'}
      >
        {spots.length === 0 && (
          <p className="lacking">
            {choice.problem ? 'Notes are not put on the map.' : 'The camera did not fail in this level.'}
          </p>
        )}
        {listed.map(([i, spot]) => (
          <Spot key={i} index={i} spot={spot} drawing={drawing} isChosen={i === chosen}>
            <Moments choice={{ ...choice, spot: i }} />
          </Spot>
        ))}
      </Section>
      {choice.problem !== undefined && (
        <Section title="All moments of this problem" aside="worst first">
          <Moments choice={choice} />
        </Section>
      )}
    </div>
  );
}

interface SpotProps {
  index: number;
  spot: SpotWords;
  drawing: MapDrawing;
  isChosen: boolean;
  children: ReactNode;
}

function Spot({ index, spot, drawing, isChosen, children }: SpotProps): ReactNode {
  const { heat, floor } = drawing.spots[index];
  const isOfAll = useView(({ problem }) => problem === undefined);
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen) ref.current?.scrollIntoView({ block: 'center' });
  }, [isChosen]);
  const toggle = (): void => useView.setState({ spot: isChosen ? undefined : index, floor });
  return (
    <>
      <button
        ref={ref}
        type="button"
        className={isChosen ? 'row entry chosen' : 'row entry'}
        aria-expanded={isChosen}
        onClick={toggle}
      >
        <span className={`rank heat-${heat}`}>{index + 1}</span>
        <span className="grow">
          {withNames(isOfAll ? spot.problem : spot.place)}
          {isOfAll && <span className="dim">{withNames(spot.place)}</span>}
          <span className="dim">{spot.tally}</span>
        </span>
      </button>
      {isChosen && children}
    </>
  );
}

function Moments({ choice }: { choice: MapChoice & { spot?: number } }): ReactNode {
  const { moments = [], count: all = 0 } = useAnswer('playtestMoments', choice) ?? {};
  const opened = useView((view) => view.opened);
  return (
    <ul className="plain played-moments" aria-label="Moments">
      {moments.map((moment) => {
        const { file, finding, startTime } = moment;
        const name = findingName(moment, finding);
        return (
          <li key={name}>
            <button
              type="button"
              className="row entry"
              aria-current={name === opened}
              title="Open the run at this frame"
              onClick={() => openMoment(moment).catch(complain)}
            >
              <span className="grow">
                <span className="link">
                  {file}, {seconds(finding.start, startTime)}
                </span>
                <span className="dim">{withNames(finding.message)}</span>
              </span>
            </button>
          </li>
        );
      })}
      {all > moments.length && <li className="lacking">{counted(all - moments.length, 'more moment')}</li>}
    </ul>
  );
}
