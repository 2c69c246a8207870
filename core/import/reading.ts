import type { Hello } from '../../protocol/messages';
import type { Space } from '../../protocol/space';
import { PROTOCOL_VERSION } from '../../protocol/versions';
import { type Assumption, emptyReport, type InputFile, type SourceReport } from '../source';
import { amountOf, CHOICES, type ImportOptions } from './options';
import { PRESETS, type PresetName } from './presets';

type OpenOption = keyof typeof CHOICES | 'animation' | 'columns' | 'device' | 'unitsPerMeter';

const LABELS: Record<OpenOption, string> = {
  preset: 'Axes and units',
  eulerOrder: 'Euler order',
  angleUnit: 'Angle unit',
  quaternionOrder: 'Quaternion order',
  timeUnit: 'Time unit',
  frameRate: 'Frame rate',
  fovAxis: 'Field of view axis',
  fovUnit: 'Field of view unit',
  aspect: 'Aspect ratio',
  decimal: 'Decimal mark',
  levelTurn: 'Turn of the level',
  animation: 'Animation',
  columns: 'Columns',
  device: 'Device',
  unitsPerMeter: 'Length unit',
};

/** The reason of an assumption that an option settled. It stays listed, so that a dialog can change it again. */
export const CHOSEN = 'you chose it';

/** A file with a fault on every line would otherwise fill memory with warnings. */
const MAX_WARNINGS = 50;

/** One reading of one file: the user's options, and the report of all that was assumed or found wrong. */
export class Reading {
  readonly report: SourceReport;

  constructor(
    readonly file: InputFile,
    readonly options: ImportOptions,
    format: string,
  ) {
    this.report = emptyReport(format);
  }

  /** The user's choice, or else the guess. No importer guesses in any other way. */
  assume<Option extends OpenOption>(
    option: Option,
    guess: NonNullable<ImportOptions[Option]>,
    reason: string,
    offered: readonly string[] = CHOICES[option as keyof typeof CHOICES] ?? [],
  ): NonNullable<ImportOptions[Option]> {
    const chosen = this.options[option];
    const value = String(chosen ?? guess);
    this.report.assumptions.push({
      option,
      label: LABELS[option],
      value,
      choices: [...new Set([...offered, value])],
      reason: chosen === undefined ? reason : CHOSEN,
    });
    return chosen ?? guess;
  }

  /** What has been assumed of an option, if anything. */
  assumed(option: OpenOption): Assumption | undefined {
    return this.report.assumptions.find((assumption) => assumption.option === option);
  }

  /** Says that the guess for an option could well be wrong. The user's own choice is never doubted. */
  doubt(option: OpenOption): void {
    const assumption = this.assumed(option);
    if (assumption && assumption.reason !== CHOSEN) assumption.doubtful = true;
  }

  /** Offers other values for an option that has been assumed or chosen. */
  suggest(option: OpenOption, better: Assumption['better']): void {
    Object.assign(this.assumed(option) ?? {}, { better });
    this.doubt(option);
  }

  warn(text: string): void {
    const { warnings } = this.report;
    if (warnings.length < MAX_WARNINGS && !warnings.includes(text)) warnings.push(text);
  }

  cutOff(where: string): void {
    this.report.truncated = true;
    this.report.incomplete.push({ type: 'incomplete', why: `the file is cut off ${where}`, cutOff: true });
  }

  /** The first message, for a file that has none of its own. */
  hello(preset: PresetName, unitsPerMeter = PRESETS[preset].space.unitsPerMeter): Hello {
    this.report.namesNoGame = true;
    const space: Space = {
      ...PRESETS[preset].space,
      unitsPerMeter: amountOf(this.options.unitsPerMeter ?? unitsPerMeter),
    };
    return { type: 'hello', protocol: PROTOCOL_VERSION, name: this.file.name.replace(/(?<=.)\.[^.]*$/, ''), space };
  }

  /** For a file that declares its space. */
  keepOwnSpace(): void {
    if (givesSpace(this.options)) this.warn(OWN_SPACE);
  }
}

/** An option that did nothing must not pass unremarked. */
export const OWN_SPACE = 'the file declares its own axes and units, so the ones given were not used';

export function givesSpace({ preset, unitsPerMeter }: ImportOptions): boolean {
  return preset !== undefined || unitsPerMeter !== undefined;
}
