import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // WebGL may be drawn in software, which takes every core.
  workers: 1,
  // These bound a hang. No test measures time.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 45_000,
    launchOptions: {
      // `npm test` sets this when it finds a Chromium on the machine. Otherwise it is Playwright's own.
      executablePath: process.env.CHROMIUM_PATH,
      args: [
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--enable-unsafe-swiftshader',
      ],
    },
  },
});
