import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { expect, test } from 'vitest';

const inFolder = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const pages = inFolder('docs', '.md');
const links = ['README.md', ...pages].flatMap((page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? normalize(join(dirname(page), path)) : page,
    anchor,
  })),
);

test('every link in the manual leads to a file and a heading', () => {
  expect(links.length).toBeGreaterThan(pages.length);
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});

test('the README leads to every page, and every picture is shown', () => {
  const fromReadme = links.filter(({ page }) => page === 'README.md').map(({ file }) => file);
  expect(pages.filter((page) => !fromReadme.includes(page))).toEqual([]);
  expect(inFolder('docs/images', '.png').filter((picture) => !links.some(({ file }) => file === picture))).toEqual([]);
});
