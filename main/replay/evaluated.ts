import type { Page } from 'playwright-core';

/** webpack's dev builds run each module through `eval`, under a made-up address that no server answers. */
export const isEvaluated = (url: string): boolean => !/^(https?|file):/.test(url);

/** The links to the source maps of the page's scripts, by their addresses. Ask once the play is over: a debugger slows it. */
export async function sourceMapLinks(page: Page): Promise<Map<string, string>> {
  const links = new Map<string, string>();
  const session = await page.context().newCDPSession(page);
  session.on('Debugger.scriptParsed', ({ url, sourceMapURL }) => sourceMapURL && links.set(url, sourceMapURL));
  await session.send('Debugger.enable');
  await session.detach();
  return links;
}
