import { RULES } from '../analysis/catalogue';
import type { Finding } from '../analysis/finding';
import { counted } from '../analysis/words/units';
import { type Illustration, MOST_ILLUSTRATED } from './illustrator';
import { Markup, markup } from './markup';
import { plan, plot } from './pictures';
import { STYLE } from './style';
import { detailRows, type Report, spanText, summaryRows, verdictLine } from './verdict';

/** One page with no scripts and nothing to fetch, so that it can be kept as a CI artefact or mailed. */
export function htmlReport(report: Report, illustrations: Illustration[]): string {
  const pictures = new Map(illustrations.map((picture) => [picture.finding.id, picture]));
  const figures = summaryRows(report.summary).map(
    ([label, value]) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`,
  );
  const { findings } = report;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${report.file}: Camscope check</title><style>${new Markup(STYLE)}</style></head>
<body><main>
<header><p class="quiet">Camscope check</p><h1>${report.file}</h1>
<p class="verdict ${report.passed ? 'passed' : 'failed'}">${verdictLine(report)}</p></header>
<dl class="figures">${figures}</dl>
<h2>${findings.length > 0 ? counted(findings.length, 'finding') : 'No findings'}</h2>
${findings.length > 0 && overview(report)}
${findings.length > MOST_ILLUSTRATED && markup`<p class="quiet">Up to ${MOST_ILLUSTRATED} have pictures.</p>`}
${findings.map((finding) => card(finding, pictures.get(finding.id)))}
<h2>Rules</h2>${ruleTable(report)}
</main></body></html>
`.text;
}

/** Names that a message quotes in backticks are set as code. */
function prose(text: string): Markup {
  return markup`${text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? markup`<code>${part}</code>` : part))}`;
}

/** A lane for each rule that fired, with a link to each finding. */
function overview({ findings, summary }: Report): Markup {
  const from = findings.reduce((least, { start }) => Math.min(least, start), summary.start);
  const to = summary.start + summary.duration;
  const share = (seconds: number): string => `${((100 * seconds) / (to - from || 1)).toFixed(2)}%`;
  const lanes = [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const marks = findings
      .filter((finding) => finding.rule === rule)
      .map(
        ({ id, severity, start, end, message }) =>
          markup`<a class="${severity}" href="#${id}" title="${message}" style="left:${share(start - from)};width:${share(end - start)}"></a>`,
      );
    return markup`<span>${rule}</span><div class="lane">${marks}</div>`;
  });
  return markup`<nav aria-label="Findings over time">${lanes}<span></span>
<div class="ends quiet"><span>${from.toFixed(1)} s</span><span>${to.toFixed(1)} s</span></div></nav>
<p class="key quiet"><i class="camera"></i>camera <i class="target"></i>target <i class="fault"></i>the fault <i class="wall"></i>level, at the camera's height</p>`;
}

function card(finding: Finding, picture: Illustration | undefined): Markup {
  const plots = picture ? finding.evidence.flatMap((key) => plot(picture, key) ?? []).slice(0, 2) : [];
  const details = detailRows(finding).map(([label, text]) => markup`<dt>${label}</dt><dd>${prose(text)}</dd>`);
  return markup`<article id="${finding.id}">
<h3><span class="badge ${finding.severity}">${finding.severity}</span> ${RULES[finding.rule].title}
<span class="quiet">${[finding.rule, finding.camera, spanText(finding)].filter(Boolean).join(' · ')}</span></h3>
<p>${prose(finding.message)}</p><dl class="details">${details}</dl>
${picture && stills(picture)}
${picture?.moment && markup`<div class="pictures">${plan(picture)}<div>${plots}</div></div>`}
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

function ruleTable({ rules }: Report): Markup {
  const rows = rules.map(({ rule, status, count, budget }) => {
    const tally = count + budget > 0 ? `${counted(count, 'finding')}, with a budget of ${budget}` : '';
    const note = status === 'skipped' ? prose(`Needs ${RULES[rule].needs}`) : tally;
    return markup`<tr><th scope="row">${rule}</th><td class="${status}">${status === 'skipped' ? 'could not tell' : status}</td><td class="quiet">${note}</td></tr>\n`;
  });
  return markup`<table>${rows}</table>`;
}
