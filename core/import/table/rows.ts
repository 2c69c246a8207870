import Papa from 'papaparse';
import { InputError } from '../../../protocol/errors';
import type { Line } from '../lines';

/** A space stands for any run of white space. */
export const DELIMITERS = [',', ';', '\t', '|', ' '];

export interface Row {
  /** Trimmed, without the empty ones at the end. */
  cells: string[];
  /** With the empty ones. */
  width: number;
  /** Where it starts. */
  line: Line;
  unfinished: boolean;
}

/** Each further line parses the row again, so a stray quote must not swallow the file. */
const MAX_LINES_IN_A_ROW = 100;

/** At the end of a row that spaces part. A name such as `#1` is none, nor is a spreadsheet's `#N/A`. */
const REMARK = /(?<=\S)\s+#(?!\d|\w+\/).*$/;

/** Turns lines into rows of cells. A quoted cell may run over several lines. */
export class RowSplitter {
  /** The lines of a row whose quote is still open. */
  readonly open: Line[] = [];
  private readonly paddedQuote: RegExp;

  constructor(private readonly delimiter: string) {
    this.paddedQuote = new RegExp(`(^|[${delimiter}]) +"`, 'g');
  }

  push(line: Line): Row | undefined {
    const text = this.open.length > 0 ? [...this.open, line].map((part) => part.text).join('\n') : line.text;
    const split = this.split(text);
    if (!split) {
      if (this.open.push(line) > MAX_LINES_IN_A_ROW) throw new InputError('a quote is never closed');
      return undefined;
    }
    const first = this.open.splice(0)[0] ?? line;
    const cells = (text.includes('(') ? this.joinBrackets(split) : split).map((cell) => cell.trim());
    const width = cells.length;
    while (cells.at(-1) === '') cells.pop();
    return { cells, width, line: first, unfinished: line.unfinished };
  }

  private split(text: string): string[] | undefined {
    const { delimiter } = this;
    if (delimiter === ' ') return (text.includes('#') ? text.replace(REMARK, '') : text).trim().split(/\s+/);
    if (!text.includes('"')) return text.split(delimiter);
    const unpadded = text.replace(this.paddedQuote, '$1"').trimEnd();
    const { data, errors } = Papa.parse<string[]>(unpadded, { delimiter, newline: '\n' });
    const unclosed = errors.some(({ code }) => code === 'MissingQuotes');
    return unclosed ? undefined : data[0];
  }

  /** Unity and Godot print a vector as (1, 2, 3), and few loggers put quotes around it. */
  private joinBrackets(cells: string[]): string[] {
    const joined: string[] = [];
    for (let i = 0; i < cells.length; i++) {
      const opens = /^\s*\(\s*[-\d][^()]*$/.test(cells[i]);
      const rest = opens ? cells.slice(i + 1, i + 4).findIndex((cell) => cell.trimEnd().endsWith(')')) + 1 : 0;
      joined.push(cells.slice(i, i + rest + 1).join(this.delimiter));
      i += rest;
    }
    return joined;
  }
}
