import { approval, draw, script, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew, test } from '../support/browser'

const LONG = 'Unbroken'.repeat(12)

async function inspect(page) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0)
  await expect(page).toHaveTitle(/. · Throughline$/)
  await expectAccessible(page)
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)
  expect(overflow, page.url()).toBeLessThanOrEqual(0)
}

const looks = [
  { colorScheme: 'light', viewport: { width: 375, height: 700 } },
  { colorScheme: 'dark', viewport: { width: 1280, height: 800 } },
]

for (const look of looks) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} pixels wide`, () => {
    test.use(look)

    test('every screen is accessible, and long names stay on the page', async ({ page, studio }) => {
      await page.goto(`${studio.url}/sign-in`)
      await inspect(page)
      const admin = await signInAsNew(page, studio, 'admin', { name: LONG, groups: [LONG] })
      const nodes = {
        start: trigger([{ name: 'what', type: 'text', label: LONG }]),
        ask: { ...approval([admin.email]), name: LONG },
        broken: { ...script(`throw new Error("${LONG}")`), name: LONG },
      }
      const file = draw(nodes, ['start -> ask', 'start -> broken'], { name: LONG, description: LONG })
      await studio.admin.publish(file)
      const request = await studio.admin.start(file, { what: LONG }, 30)
      await admin.api.taskOn(request)

      const paths = ['workflows', 'start', `start/${file.key}`, 'requests', `requests/${request.id}`, 'blocked']
      for (const path of [...paths, 'settings', 'settings?tab=keys', 'settings?tab=people', 'inbox']) {
        await page.goto(`${studio.url}/${path}`)
        await inspect(page)
      }
      await page.getByRole('list', { name: 'Tasks' }).getByRole('button').click()
      await inspect(page)
    })
  })
}
