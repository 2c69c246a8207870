import { RULES } from '../analysis/catalogue';
import { counted } from '../analysis/words/units';
import type { TroubleMap } from '../playtests/trouble-map';
import { gameName } from '../playtests/words';
import { type Batch, batchVerdict, fileCount, gamesOf, type MergedProblem } from './batch';
import { mapsSection } from './html-map';
import { anchorOf, problemSection } from './html-problem';
import type { Illustration } from './illustrator';
import { Markup, markup, prose } from './markup';
import { momentsOf } from './moments';
import { STYLE } from './style';
import { countsAgainst, type Report, summaryRows, verdictLine } from './verdict';

/** One page with no scripts and nothing to fetch, so that it can be kept as a CI artefact or mailed. */
export function htmlReport(batch: Batch, illustrations: Illustration[], maps: TroubleMap[] = []): string {
  const pictures = new Map(illustrations.map((picture) => [picture.finding, picture]));
  const games = gamesOf(batch.runs);
  const ofGame = (game: string | undefined): Markup => {
    const problems = batch.problems.filter((problem) => problem.game === game);
    const sections = (some: MergedProblem[]): Markup[] => some.map((each) => problemSection(each, batch, pictures));
    const faults = problems.filter(countsAgainst);
    const notes = problems.filter((problem) => !countsAgainst(problem));
    const lead = games.length > 1 && `${gameName(game)}: `;
    return markup`<h2>${lead}${faults.length > 0 ? counted(faults.length, 'problem') : 'No problems'}</h2>
${sections(faults)}
${notes.length > 0 && markup`<h2>${lead}Notes, which do not count</h2>${sections(notes)}`}`;
  };
  const isOne = fileCount(batch) === 1;
  const title = isOne ? batch.runs[0].file : counted(fileCount(batch), 'file');
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}: Camscope check</title><style>${new Markup(STYLE)}</style></head>
<body><main>
<header><p class="quiet">Camscope check</p><h1>${title}</h1>
<p class="verdict ${batch.passed ? 'passed' : 'failed'}">${batchVerdict(batch)}</p></header>
${games.map(ofGame)}
${mapsSection(maps, batch)}
${isOne ? onlyRun(batch.runs[0], batch) : files(batch)}
</main></body></html>
`.text;
}

function onlyRun(run: Report, batch: Batch): Markup {
  return markup`<h2>The run</h2>${overview(run, batch)}${figures(run)}<h2>Rules</h2>${ruleTable(run)}`;
}

function files(batch: Batch): Markup {
  const unreadable = batch.unreadable.map(
    ({ file, why }) =>
      markup`<div class="unreadable"><h3>${file}</h3><p class="failed">Could not be read: ${why}</p></div>\n`,
  );
  const runs = batch.runs.map(
    (run) => markup`<details><summary><h3>${run.file}</h3>
<span class="quiet"><span class="${run.passed ? 'passed' : 'failed'}">${verdictLine(run)}</span></span></summary>
${overview(run, batch)}${figures(run)}${ruleTable(run)}</details>\n`,
  );
  return markup`<h2>Files</h2>${unreadable}${runs}`;
}

function figures({ summary }: Report): Markup {
  const rows = summaryRows(summary).map(([label, value]) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="figures">${rows}</dl>`;
}

/** A lane for each problem of a run, with a link to each moment. */
function overview(run: Report, batch: Batch): Markup | undefined {
  const { problems, findings, summary } = run;
  if (problems.length === 0) return undefined;
  const from = findings.reduce((least, { start }) => Math.min(least, start), summary.start);
  const to = summary.start + summary.duration;
  const share = (seconds: number): string => `${((100 * seconds) / (to - from || 1)).toFixed(2)}%`;
  const lanes = problems.map((problem) => {
    const marks = momentsOf(problem, [run]).map((moment) => {
      const { severity, start, end, message } = moment.finding;
      return markup`<a class="${severity}" href="#${anchorOf(moment, batch)}" title="${message}" style="left:${share(start - from)};width:${share(end - start)}"></a>`;
    });
    return markup`<span>${prose(problem.message)}</span><div class="lane">${marks}</div>`;
  });
  return markup`<nav aria-label="Problems over time">${lanes}<span></span>
<div class="ends quiet"><span>${from.toFixed(1)} s</span><span>${to.toFixed(1)} s</span></div></nav>`;
}

function ruleTable({ rules }: Report): Markup {
  const rows = rules.map(({ rule, status, count, budget }) => {
    const tally = count + budget > 0 ? `${counted(count, 'finding')}, with a budget of ${budget}` : '';
    const note = status === 'skipped' ? prose(`Needs ${RULES[rule].needs}`) : tally;
    return markup`<tr><th scope="row">${rule}</th><td class="${status}">${status === 'skipped' ? 'could not tell' : status}</td><td class="quiet">${note}</td></tr>\n`;
  });
  return markup`<table>${rows}</table>`;
}
