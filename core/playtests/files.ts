/** What is taken from a folder. A `.txt` there is more likely a note, a glTF the level, and a Foxglove export a copy. */
const RUN_EXTENSIONS = ['mcap', 'camscope', 'jsonl', 'ndjson', 'csv', 'tsv', 'tum'];

export const NO_RUNS = `this is a folder with no file that ends in ${RUN_EXTENSIONS.map((each) => `.${each}`).join(', ')}`;

export function isRunName(name: string): boolean {
  const lower = name.toLowerCase();
  const isRun = RUN_EXTENSIONS.some((extension) => lower.endsWith(`.${extension}`));
  return isRun && !lower.startsWith('.') && !lower.endsWith('.foxglove.mcap');
}

/** Run 2 comes before run 10. */
export const byName: (a: string, b: string) => number = (a, b) => a.localeCompare(b, 'en', { numeric: true });

export const isSkippedFolder = (name: string): boolean => name.startsWith('.') || name === 'node_modules';
