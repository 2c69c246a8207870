import type { Finding, Problem } from '../analysis/finding';
import { counted } from '../analysis/words/units';
import { type Batch, fileCount, type MergedProblem, runsOf, scopeText } from './batch';
import type { Illustration } from './illustrator';
import { type Markup, markup, prose } from './markup';
import { type Moment, momentsOf, worstFirst } from './moments';
import { plan, plot } from './pictures';
import { detailRows, spanText } from './verdict';

const KEY = markup`<p class="key quiet"><i class="camera"></i>camera <i class="target"></i>target <i class="fault"></i>the fault <i class="wall"></i>level, at the camera's height</p>`;

/** Findings' ids repeat from file to file. */
export function anchorOf({ run, finding }: Moment, batch: Batch): string {
  return fileCount(batch) > 1 ? `file-${batch.runs.indexOf(run) + 1}-${finding.id}` : finding.id;
}

/** A problem, which opens to its moments: those with pictures, worst first, and then the rest in order of time. */
export function problemSection(problem: MergedProblem, batch: Batch, pictures: Map<Finding, Illustration>): Markup {
  const moments = momentsOf(problem, runsOf(problem, batch));
  const cards = worstFirst(moments).flatMap((moment) => {
    const picture = pictures.get(moment.finding);
    return picture ? card(moment, problem, batch, picture) : [];
  });
  const rest = moments
    .filter(({ finding }) => !pictures.has(finding))
    .map((moment) => markup`<li id="${anchorOf(moment, batch)}">${heading(moment, problem, batch)}</li>\n`);
  const lead =
    cards.length > 0 && markup`<li class="quiet">${counted(rest.length, 'more moment')}, with no pictures</li>`;
  const reason = problem.accepted && problem.why && markup`<span class="quiet">Meant: ${problem.why}</span>`;
  const rows = detailRows(problem).filter(([label]) => label !== 'Cause' && !(reason && label === 'Meant'));
  return markup`<details class="${problem.severity}">
<summary><span class="badge">${problem.accepted ? 'accepted' : problem.severity}</span> <h3>${prose(problem.message)}</h3>
<span class="quiet">${scopeText(problem, batch)}${problem.cause && markup` · ${prose(problem.cause.text)}`}</span>${reason}</summary>
${details(rows)}${cards.length > 0 && KEY}
${cards}${rest.length > 0 && markup`<ul class="rest">${lead}${rest}</ul>`}
</details>\n`;
}

function details(rows: [label: string, text: string][]): Markup {
  return markup`<dl class="details">${rows.map(([label, text]) => markup`<dt>${label}</dt><dd>${prose(text)}</dd>`)}</dl>`;
}

export function whenOf({ run, finding }: Moment, batch: Batch): string {
  return fileCount(batch) > 1 ? `${run.file}, ${spanText(finding)}` : spanText(finding);
}

function heading(moment: Moment, problem: Problem, batch: Batch): Markup {
  const { finding } = moment;
  const aside = finding.accepted && !problem.accepted && markup` <span class="badge info">accepted</span>`;
  return markup`<span class="when">${whenOf(moment, batch)}</span> ${prose(finding.message)}${aside}`;
}

function card(moment: Moment, problem: Problem, batch: Batch, picture: Illustration): Markup {
  const { finding } = moment;
  const plots = finding.evidence.flatMap((key) => plot(picture, key) ?? []).slice(0, 2);
  const said = detailRows(problem).map(([, text]) => text);
  return markup`<article id="${anchorOf(moment, batch)}"><h4>${heading(moment, problem, batch)}</h4>
${details(detailRows(finding).filter(([, text]) => !said.includes(text)))}
${stills(picture)}
${picture.moment && markup`<div class="pictures">${plan(picture)}<div>${plots}</div></div>`}
</article>\n`;
}

function stills({ stills: { before, during } }: Illustration): Markup | undefined {
  const figures = [before, during].flatMap((still) =>
    still
      ? markup`<figure><img src="data:image/jpeg;base64,${still.jpeg}" alt="What the player saw"><figcaption class="quiet">${still === before ? 'Before, at' : 'At'} ${still.time.toFixed(2)} s</figcaption></figure>`
      : [],
  );
  return figures.length > 0 ? markup`<div class="stills">${figures}</div>` : undefined;
}
