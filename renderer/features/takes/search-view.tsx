import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { amount, counted } from '../../../core/analysis/words/units';
import { sameValue } from '../../../core/same-value';
import type { Outcome } from '../../../core/tuning/outcome';
import { foundHeadline, foundNotes, OFFER_TITLES, valuesText } from '../../../core/tuning/search-text';
import type { TunedValues } from '../../../core/tuning/values';
import { showValue } from '../../kit/edits/fields';
import type { Session } from '../../kit/session/session';
import { Button, IconButton, Section } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { complain } from '../../kit/ui/toasts';
import { applyToGame } from './apply';
import { searchOf } from './search';
import { canReplay, whatIfOf } from './what-if';

export function SearchView({ session }: { session: Session }): ReactNode {
  const search = searchOf(session);
  const { asked, found, error, isBusy } = search;
  if (!asked) return null;
  const { offers = [], unchanged } = found ?? {};
  const isShown = (values: TunedValues): boolean =>
    session.second?.kind === 'what-if' && sameValue(values, whatIfOf(session).values);
  const played = Object.fromEntries(asked.axes.map(({ path, present }) => [path, present]));
  return (
    <Section
      title="Find values"
      aside={!isBusy && <IconButton icon={X} label="Close the search" onClick={() => search.close()} />}
    >
      <p className="compare-text">{withNames(asked.problem.message)}</p>
      {error && (
        <div className="note error" role="alert">
          <span>{withNames(sentence(error))}</span>
        </div>
      )}
      <p className={`compare-text ${isBusy ? 'dim' : offers[0]?.cleared.length ? 'better' : 'warning'}`} role="status">
        {isBusy ? `Trying values of ${Object.keys(played).join(' and ')}…` : found && foundHeadline(found)}
      </p>
      {offers.map(({ why, values, ...outcome }) => (
        <Values key={valuesText(values)} title={OFFER_TITLES[why]} {...{ values, outcome }} isShown={isShown(values)}>
          <Button
            aria-label={`Preview ${valuesText(values)}`}
            disabled={!canReplay(session)}
            onClick={() => search.preview(values)}
          >
            Preview
          </Button>
          <Button
            aria-label={`Apply ${valuesText(values)}`}
            onClick={() => applyToGame(session, values, 'the values found').catch(complain)}
          >
            Apply
          </Button>
        </Values>
      ))}
      {unchanged && offers.length > 0 && <Values title="As played" values={played} outcome={unchanged} />}
      {found && foundNotes(found).length > 0 && (
        <p className="compare-text dim">{withNames(foundNotes(found).join(' '))}</p>
      )}
    </Section>
  );
}

function Values(props: {
  title: string;
  values: TunedValues;
  outcome: Outcome;
  isShown?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { title, values, outcome, isShown, children } = props;
  const { meanLag, rmsJerk, moments } = outcome;
  const figures = [
    meanLag !== undefined && `Lag ${amount(meanLag)} m`,
    rmsJerk !== undefined && `Jerk ${amount(rmsJerk)} m/s³`,
    moments > 0 && counted(moments, 'moment'),
  ];
  return (
    <article className="offer" aria-label={title} aria-current={isShown}>
      <header>
        <b className="grow clip">{title}</b>
        {children}
      </header>
      {Object.entries(values).map(([path, value]) => (
        <div key={path}>
          <span className="grow clip" title={path}>
            {path}
          </span>
          <span className="offered">{showValue(value)}</span>
        </div>
      ))}
      <span className="dim">{figures.filter(Boolean).join(' · ')}</span>
    </article>
  );
}
