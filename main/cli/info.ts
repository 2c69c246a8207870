import type { Command } from 'commander';
import { counted } from '../../core/analysis/words/units';
import { type Info, infoOf } from '../../core/export/info';
import { describeSpace } from '../../core/import/presets';
import { isTallied } from '../../core/index/totals';
import { gapText } from '../../core/model/gap';
import { addImportFlags, type ImportFlags, openWithFlags } from './import-flags';
import { printable } from './terminal';

/** The readable form names this many of each kind. `--json` has them all. */
const MAX_LISTED = 12;

export function register(program: Command): void {
  const command = program
    .command('info')
    .description('say what a recording or a log holds')
    .argument('<file>', 'any file that the app opens')
    .option('--json', 'print JSON');
  addImportFlags(command).action(async (path: string, flags: ImportFlags & { json?: boolean }) => {
    const info = await infoOf(await openWithFlags(path, flags, { totalsOnly: true, tables: () => isTallied }));
    process.stdout.write(`${flags.json ? JSON.stringify(info, null, 2) : readable(info)}\n`);
  });
}

function readable(info: Info): string {
  const { frames, duration, start, end } = info;
  const count = (number: number): string => number.toLocaleString('en-US');
  const seconds = (time: number | null): string => `${Number(time?.toFixed(3))} s`;
  const rate = duration > 0 ? `, ${Number(((frames - 1) / duration).toPrecision(3))} a second` : '';
  const rows: [string, string | number][] = [
    ['Name', info.name],
    ['Format', info.truncated ? `${info.format}, cut off` : info.format],
    ['Missing', listed(info.incomplete.map(gapText))],
    ['Space', describeSpace(info.space)],
    ['Frames', `${count(frames)}${rate}`],
    ['Duration', frames && `${seconds(duration)}, from ${seconds(start)} to ${seconds(end)}`],
    ['Dropped', info.dropped && count(info.dropped)],
    ['Cameras', listed(info.cameras) || 'none'],
    ['Targets', listed(info.targets)],
    ['Values', listed(info.values)],
    ['Zones', listed(info.zones)],
    ['Tunables', listed(info.tunables)],
    ['Events', info.events && count(info.events)],
    ['Pictures', info.pictures && count(info.pictures)],
    ['Tape', info.tape ? 'yes, so it can be replayed' : ''],
    [
      'Level',
      info.meshes &&
        `${counted(info.triangles, 'triangle')} in ${count(info.meshes)} mesh${info.meshes > 1 ? 'es' : ''}`,
    ],
    ['Marks', listed(info.marks.map(({ time, text }) => `${seconds(time)} ${text}`.trim()))],
    ['Warnings', listed(info.warnings.filter((text) => !info.incomplete.some((gap) => gapText(gap) === text)))],
  ];
  return rows.flatMap(([label, text]) => (text ? `${label.padEnd(10)}${printable(String(text))}` : [])).join('\n');
}

function listed(names: string[]): string {
  const more = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
