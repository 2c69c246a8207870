import { counted } from '../analysis/words/units';
import { spotWords, type TroubleMap } from '../playtests/trouble-map';
import { gameName, timeText } from '../playtests/words';
import { type Batch, batchVerdict, fileCount, gamesOf, type MergedProblem, runsOf, scopeText } from './batch';
import { type Moment, momentsOf, worstFirst } from './moments';
import { countsAgainst, detailRows, type Report, spanText, summaryRows, verdictLine } from './verdict';

/** Moments of a problem that are told in full: enough to see whether they are alike. */
const MOMENTS_TOLD = 3;
/** Times in one list, which is about what fits on a line. */
const TIMES_LISTED = 10;
/** Files whose times are listed for a problem, and hot spots of a level. The JSON and the app have them all. */
const FILES_TOLD = 5;
const SPOTS_TOLD = 3;
/** Characters, for the column of labels such as "Cause:" and for that of names such as a rule's. */
const LABEL_WIDTH = 7;
const NAME_WIDTH = 22;

/** The report for a terminal, a line at a time. The verdict is last, where a CI log ends. */
export function reportLines(batch: Batch, maps: TroubleMap[] = []): string[] {
  const blocks = [
    ...gamesOf(batch.runs).flatMap((game) => gameBlocks(game, batch, maps)),
    titled(fileCount(batch) > 1 ? 'Could not tell in any file:' : 'Could not tell:', skippedLines(batch)),
    fileCount(batch) > 1 ? titled('Files:', fileLines(batch)) : figureLines(batch.runs[0]),
    [batchVerdict(batch)],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, i) => (i === 0 ? block : ['', ...block]));
}

function gameBlocks(game: string | undefined, batch: Batch, maps: TroubleMap[]): string[][] {
  const runs = batch.runs.filter((run) => run.game === game);
  const problems = batch.problems.filter((problem) => problem.game === game);
  const briefly = (isAccepted: boolean): string[] =>
    problems
      .filter((problem) => !countsAgainst(problem) && (problem.accepted ?? false) === isAccepted)
      .flatMap((problem) => noteLines(problem, batch));
  return [
    runs.length < batch.runs.length ? [`== ${gameName(game)}: ${counted(runs.length, 'file')} ==`] : [],
    ...problems.filter(countsAgainst).map((problem) => problemLines(problem, batch)),
    runs.flatMap((run) => omittedLines(run, batch)),
    titled('Notes, which do not count:', briefly(false)),
    titled('Accepted in the config:', briefly(true)),
    ...maps.filter(({ level }) => level.game === game).map(hotSpotLines),
  ];
}

function hotSpotLines(map: TroubleMap): string[] {
  const { name, level, seconds, spots } = map;
  const lines = spots.slice(0, SPOTS_TOLD).flatMap((spot, i) => {
    const { problem, place, tally } = spotWords(spot, map);
    return [`${i + 1}. ${place}: ${problem}`, `   ${tally}`];
  });
  return titled(`Hot spots (${name}: ${timeText(seconds)} of play, in ${counted(level.runs.size, 'run')}):`, lines);
}

const titled = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];

const labelled = (label: string, lines: string[]): string[] =>
  lines.map((line, i) => (i === 0 ? `${label}:` : '').padEnd(LABEL_WIDTH) + line);

const inFile = (run: Report, batch: Batch): string => (fileCount(batch) > 1 ? `${run.file}, ` : '');

function problemLines(problem: MergedProblem, batch: Batch): string[] {
  const all = momentsOf(problem, runsOf(problem, batch));
  const moments = all.filter(({ finding }) => !finding.accepted);
  const worst = worstFirst(moments).slice(0, MOMENTS_TOLD);
  const rest = moments.filter((moment) => !worst.includes(moment));
  const spans = worst.map(({ run, finding }) => inFile(run, batch) + spanText(finding));
  const width = Math.max(...spans.map(({ length }) => length));
  const told = worst.map(({ finding: { message, related } }, i) => {
    return `${spans[i].padEnd(width)}  ${message}${related ? ` It also tripped ${related.join(', ')}.` : ''}`;
  });
  const others = batch.runs.flatMap((run) => {
    const own = rest.filter((moment) => moment.run === run);
    return own.length > 0 ? `${inFile(run, batch)}${own.length.toLocaleString('en-US')} more, at ${timesOf(own)}` : [];
  });
  const untold = others.splice(FILES_TOLD).length;
  if (untold > 0) others.push(`more in ${counted(untold, 'other file')}`);
  const accepted = all.length - moments.length;
  return titled(`${problem.severity}  ${problem.message}`, [
    ...labelled('Rule', [scopeText(problem, batch)]),
    ...detailRows(problem).flatMap(([label, text]) => labelled(label, [text])),
    ...labelled(moments.length > 1 ? 'Worst' : 'When', told),
    ...labelled('And', [...others, ...(accepted > 0 ? [`${accepted} accepted`] : [])]),
  ]);
}

/** "1.20, 3.45 s" */
function timesOf(moments: Moment[]): string {
  const times = moments.slice(0, TIMES_LISTED).map(({ finding }) => finding.start.toFixed(2));
  return `${times.join(', ')} s${moments.length > TIMES_LISTED ? ' and later' : ''}`;
}

function noteLines(problem: MergedProblem, batch: Batch): string[] {
  const when = fileCount(batch) > 1 ? '' : `, at ${timesOf(momentsOf(problem, batch.runs))}`;
  return [
    `${problem.message}${when} (${scopeText(problem, batch)})`,
    ...(problem.why ? [`  Meant: ${problem.why}`] : []),
  ];
}

function omittedLines(run: Report, batch: Batch): string[] {
  return Object.entries(run.omitted).map(
    ([rule, count]) => `Not listed: ${inFile(run, batch)}${counted(count, `more ${rule} finding`)}.`,
  );
}

function skippedLines({ runs }: Batch): string[] {
  return (runs[0]?.skipped ?? [])
    .filter(({ rule }) => runs.every(({ skipped }) => skipped.some((each) => each.rule === rule)))
    .map(({ rule, needs }) => `${rule.padEnd(NAME_WIDTH)}needs ${needs}`);
}

function figureLines({ file, summary }: Report): string[] {
  return titled(
    file,
    summaryRows(summary).map(([label, value]) => label.padEnd(NAME_WIDTH) + value),
  );
}

function fileLines({ runs, unreadable }: Batch): string[] {
  const rows = [
    ...runs.map((run) => [run.file, verdictLine(run)]),
    ...unreadable.map(({ file, why }) => [file, `Could not be read: ${why}`]),
  ];
  const width = Math.max(...rows.map(([file]) => file.length));
  return rows.map(([file, verdict]) => `${file.padEnd(width)}  ${verdict}`);
}
