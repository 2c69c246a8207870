import { RefreshCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { timeText } from '../../../core/playtests/words';
import type { LevelOverview, PlaytestsInfo } from '../../../core/viewer-protocol';
import { performById } from '../../kit/actions/menus';
import { Empty, IconButton } from '../../kit/ui/controls';
import { Files, UnreadableFiles } from './files';
import { TroubleMap } from './map';
import { Problems } from './problems';
import { Spots } from './spots';
import { useAnswer } from './use-answer';
import { choose, useView } from './view';

const levelText = ({ name, runs, seconds }: LevelOverview): string =>
  `${name} · ${counted(runs, 'run')} · ${timeText(seconds)}`;

/** The problems of many runs, and where in each level they are. */
export function PlaytestsScreen({ info }: { info: PlaytestsInfo }): ReactNode {
  const overview = useAnswer('playtests', {});
  const wanted = useView(({ level }) => level);
  if (!overview) return <div className="playtests cover" />;
  const { levels, runs, unreadable } = overview;
  const level = wanted < levels.length ? wanted : 0;
  return (
    <section className="playtests cover panel" aria-label="Playtests">
      <header className="toolbar">
        <h1 className="clip">{info.name}</h1>
        <span className="dim">{counted(runs.length, 'run')}</span>
        {levels.length > 1 && <span className="dim">in {levels.length} levels, which are kept apart</span>}
        <span className="grow" />
        {info.isStale && <span className="warning">The rules have changed since this check.</span>}
        <IconButton icon={RefreshCw} label="Check again" showLabel onClick={() => performById('playtests-again')} />
        <IconButton icon={X} label="Close the playtests" onClick={() => performById('playtests-close')} />
      </header>
      <UnreadableFiles files={unreadable} />
      <div className="playtests-columns fill">
        <div className="scroll">
          <nav className="section" aria-label="Levels">
            <h3>{levels.length > 1 ? 'Levels' : 'Level'}</h3>
            {[...levels.entries()].map(([i, each]) => (
              <button
                key={i}
                type="button"
                className="row"
                aria-pressed={i === level}
                title={levelText(each)}
                onClick={() => choose({ level: i })}
              >
                <span className="grow clip">{each.name}</span>
                <span className="dim">
                  {counted(each.runs, 'run')} · {timeText(each.seconds)}
                </span>
              </button>
            ))}
          </nav>
          {levels.length > 0 && <Problems level={level} overview={levels[level]} />}
          <Files runs={runs} />
        </div>
        {levels.length > 0 ? (
          <Level key={level} level={level} />
        ) : (
          <Empty>No run has a camera with a place to put on a map.</Empty>
        )}
      </div>
    </section>
  );
}

function Level({ level }: { level: number }): ReactNode {
  const problem = useView((view) => view.problem);
  const map = useAnswer('troubleMap', { level, problem });
  if (!map) return null;
  return (
    <>
      <TroubleMap {...map} />
      <Spots choice={{ level, problem }} {...map} />
    </>
  );
}
