import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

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
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)))
  return [...onPath, MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path))
}
