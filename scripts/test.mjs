import './build.mjs'
import { findChromium } from './steps/chromium.mjs'
import { runNode } from './steps/shell.mjs'

const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js'

async function getChromium() {
  const found = await findChromium()
  if (found || process.env.CHROMIUM_PATH) return found
  console.log('▸ Looking for a Chromium to download')
  await runNode(PLAYWRIGHT, ['install', '--no-shell', 'chromium'], { stdio: 'ignore' })
  return findChromium()
}

async function runBrowserTests() {
  if (await getChromium()) return runNode(PLAYWRIGHT, ['test'])
  console.log('The browser tests were left out. To get them, install Chromium or Chrome, or set CHROMIUM_PATH to one.')
  return process.env.CI !== 'true'
}

const results = [await runNode('node_modules/vitest/vitest.mjs', ['run']), await runBrowserTests()]
process.exitCode = results.every(Boolean) ? 0 : 1
