import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/steps/chromium.mjs'

export default defineConfig({
  testDir: 'e2e/browser',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: process.env.CI === 'true',
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    contextOptions: { reducedMotion: 'reduce' },
    // Without a graphics card, imitating one costs more than drawing plainly.
    launchOptions: { executablePath: await findChromium(), args: ['--disable-gpu', '--disable-software-rasterizer'] },
  },
})
