import { HEATS } from '../playtests/drawing';

/** The HTML report's style sheet. It follows the reader's light or dark setting. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --line: #d9dde4; --text: #1b1f27; --quiet: #5d6675;
  --camera: #1f6fd6; --target: #18864b; --warning: #b86200; --error: #cf2f3a; --info: #5d6675;
  --heat-0: #f3dfa2; --heat-1: #f6bb58; --heat-2: #ee8435; --heat-3: #d63f32; --heat-4: #8c1046; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1a1e25; --line: #2e343f; --text: #e3e7ee; --quiet: #97a1b2;
    --camera: #62a8ff; --target: #55cc8c; --warning: #f2ae49; --error: #ff7078; --info: #97a1b2;
    --heat-0: #6b3a70; --heat-1: #a83e6c; --heat-2: #e25a4b; --heat-3: #fb9b3c; --heat-4: #fbe76a; }
}
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
main { max-width: 880px; margin: 0 auto; padding: 28px 20px 60px; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 28px 0 10px; font-size: 16px; }
h3 { display: inline; margin: 0; font-size: 15px; }
h4 { margin: 0; font-size: 14px; font-weight: 400; }
.when { margin-right: 8px; font-weight: 600; }
p, dl, dd { margin: 0; }
code { padding: 0 3px; border-radius: 3px; background: var(--line); font-size: 0.92em; }
.quiet, dt { color: var(--quiet); }
.warning { --tone: var(--warning); }
.error { --tone: var(--error); }
.info { --tone: var(--info); }
.passed { color: var(--target); }
.failed { color: var(--error); }
.verdict { margin: 4px 0 16px; font-weight: 600; }
.figures { display: flex; flex-wrap: wrap; gap: 8px 28px; }
.figures dt { font-size: 12px; }
.figures dd { font-size: 17px; }
details, nav, .figures, table, .unreadable, .level { padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
details, nav, .unreadable, .level { margin-bottom: 10px; }
details :is(nav, .figures, table) { margin: 14px 0 0; padding: 0; border: 0; }
summary { padding-left: 18px; text-indent: -18px; cursor: pointer; }
summary * { text-indent: 0; }
summary .quiet { display: block; font-size: 13px; }
details.info h3 { color: var(--quiet); font-weight: 400; }
details > .details, details > .key { margin: 8px 0 0 18px; }
article, .rest { margin: 12px 0 0 18px; padding: 12px 0 0; border-top: 1px solid var(--line); }
article { break-inside: avoid; }
article .details { font-size: 13px; }
.rest { list-style: none; font-size: 13px; }
:target h4, li:target { outline: 2px solid var(--camera); outline-offset: 2px; border-radius: 2px; }
.badge { margin-right: 4px; padding: 1px 7px; border-radius: 4px; background: var(--tone); color: var(--card); font-size: 12px; }
.details { display: grid; grid-template-columns: 52px 1fr; }
nav { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 4px 14px; align-items: center; font-size: 13px; }
.lane { position: relative; height: 14px; border-radius: 3px; background: var(--page); }
.lane a { position: absolute; height: 100%; min-width: 4px; border-radius: 2px; background: var(--tone); }
.ends { display: flex; justify-content: space-between; font-size: 12px; }
.key { margin-top: 10px; font-size: 12px; }
.key i { display: inline-block; width: 18px; margin: 0 6px 3px 14px; border-top: 2px solid var(--camera); }
.key i:first-child { margin-left: 0; }
.key .target { border-top: 2px dashed var(--target); }
.key .fault { border-top: 4px solid var(--warning); }
.key .wall { border-color: var(--quiet); }
.pictures { display: grid; grid-template-columns: 31fr 70fr; gap: 14px; margin-top: 12px; }
.stills { display: flex; gap: 14px; margin-top: 12px; font-size: 12px; }
.stills figure { margin: 0; }
.stills img { display: block; max-width: 100%; border-radius: 6px; }
svg { display: block; width: 100%; fill: none; stroke-linejoin: round; stroke-linecap: round; }
svg text { fill: var(--quiet); font-size: 11px; }
svg .title { fill: var(--text); }
.plan { border-radius: 6px; background: var(--page); }
path.grid { stroke: var(--line); }
path.wall { stroke: var(--quiet); stroke-width: 2; }
path.camera { stroke: var(--camera); stroke-width: 1.5; }
path.target { stroke: var(--target); stroke-width: 1.5; stroke-dasharray: 4 4; }
path.fault { stroke: var(--tone); stroke-width: 4; }
.span { fill: var(--tone); opacity: 0.22; }
.view { fill: var(--camera); opacity: 0.2; }
.eye { fill: var(--camera); stroke: var(--card); }
.subject { fill: var(--target); }
.own { margin: 6px 0 0; padding-left: 18px; font-size: 13px; }
.level figure { margin: 10px 0; font-size: 12px; }
.map { border-radius: 6px; background: var(--page); }
.map .walls, .map .ground { stroke: var(--text); opacity: 0.55; vector-effect: non-scaling-stroke; pointer-events: none; }
.map .ground { opacity: 0.25; }
.map [class^="visited"] { fill: var(--camera); }
.visited-0 { opacity: 0.12; }
.visited-1, .visited { opacity: 0.22; }
.visited-2 { opacity: 0.34; }
.around { opacity: 0.3; }
${HEATS.map((_, heat) => `.heat-${heat} { fill: var(--heat-${heat}); background: var(--heat-${heat}); }`).join('\n')}
.number circle { fill: var(--text); }
.number text { fill: var(--card); font-weight: 600; text-anchor: middle; }
.heats { margin-bottom: 10px; font-size: 12px; }
.heats b { display: inline-block; width: 11px; height: 11px; margin: 0 5px -1px 12px; border-radius: 2px; }
.heats .visited { background: var(--camera); }
.spot { margin: 0; padding: 6px 0; border-width: 1px 0 0; border-radius: 0; }
.spot b { margin-right: 4px; }
.spot ul { margin: 6px 0 0 18px; padding: 0; list-style: none; font-size: 13px; scroll-margin-top: 70px; }
.spot a { margin-right: 6px; color: var(--camera); }
table { width: 100%; border-spacing: 0; }
th, td { padding: 2px 16px 2px 0; font-weight: 400; text-align: left; vertical-align: top; }
th, td:nth-child(2) { white-space: nowrap; }
`;
