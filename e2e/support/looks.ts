// What every screen must be, in both themes, wide and on a phone.
import { expect, expectAccessible } from './browser'

const WIDE = { width: 1440, height: 900 }
const PHONE = { width: 375, height: 700 }

/** Only these may scroll sideways: a table that does not fold, the editor's strip of nodes, and code. */
const MAY_SCROLL = ':has(> table:not([data-folds])), [aria-label="Palette"], pre, .monaco-editor *'

/** The start of the markup of the page, and of each part of it, that scrolls sideways. */
function scrollingSideways(page) {
  return page.evaluate((mayScroll) => {
    const scrolls = (element) =>
      element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowX)
    return [...document.querySelectorAll('*')]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .filter((element) => scrolls(element) && !element.matches(mayScroll))
      .map((element) => element.outerHTML.slice(0, 160))
  }, MAY_SCROLL)
}

async function showIn(page, colorScheme) {
  await page.emulateMedia({ colorScheme })
  await expect(page.locator('html')).toContainClass(colorScheme)
  // The graph and the code editor follow a frame later.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
}

/** The markup differs with the width alone, so the second theme at each width needs only its contrast checked. */
export async function expectPresentable(page) {
  const loading = page.getByRole('status', { name: 'Loading' }).or(page.getByText('Loading the code editor'))
  await expect(loading).toHaveCount(0)
  for (const [viewport, theme, otherTheme] of [
    [PHONE, 'light', 'dark'],
    [WIDE, 'dark', 'light'],
  ]) {
    await page.setViewportSize(viewport)
    await showIn(page, theme)
    await expect.poll(() => scrollingSideways(page)).toEqual([])
    await expectAccessible(page)
    await showIn(page, otherTheme)
    await expectAccessible(page, ['color-contrast', 'link-in-text-block'])
  }
}
