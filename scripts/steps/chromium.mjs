import { existsSync } from 'node:fs'
import { findProgram } from './programs.mjs'

/** The headless shell comes first, since it is the quickest. */
const PROGRAMS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
]
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

/** CHROMIUM_PATH if it is set, else one on PATH, else Playwright's own. Undefined if there is none. */
export async function findChromium() {
  if (process.env.CHROMIUM_PATH) return [process.env.CHROMIUM_PATH].find((path) => existsSync(path))
  const { chromium } = await import('@playwright/test')
  return [...PROGRAMS.map(findProgram).filter(Boolean), MAC_CHROME, chromium.executablePath()].find((path) =>
    existsSync(path),
  )
}
