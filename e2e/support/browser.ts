// What the browser tests share.

import AxeBuilder from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'
import { Installation } from './installation'
import { PASSWORD } from './sign-in'

export { expect, PASSWORD }

/** `studio` is an installation of the test's own. A test fails if its page throws or logs an error. */
export const test = base.extend({
  studioEnv: [{}, { option: true }],
  studio: async ({ studioEnv }, use) => {
    const studio = await Installation.launch(studioEnv)
    await use(studio)
    await studio.remove()
  },
  page: async ({ page }, use) => {
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => {
      // The browser itself logs every refusal, and every call to a server that is restarting.
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        errors.push(message.text())
    })
    await use(page)
    expect(errors).toEqual([])
  },
})

/** For tests that do not mind the workflows, people and requests of others. Starting an installation takes seconds. */
export const sharingTest = test.extend({
  sharedStudio: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const studio = await Installation.launch()
      await use(studio)
      await studio.remove()
    },
    { scope: 'worker' },
  ],
  studio: ({ sharedStudio }, use) => use(sharedStudio),
})

export async function signIn(page, studio, { email }) {
  await page.goto(`${studio.url}/sign-in`)
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await page.waitForURL((url) => url.pathname !== '/sign-in')
}

export async function signInAsNew(page, studio, role, more = {}) {
  const user = await studio.addUser(role, { password: PASSWORD, ...more })
  await signIn(page, studio, user)
  return user
}

/** With `rules`, only those are checked. */
export async function expectAccessible(page, rules = undefined) {
  // Loading axe into a page takes longer than most runs of it, so a page that has it is given an empty script.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined
  // The usual mode opens a second page, for frames from other origins. There are none.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] })
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual([])
}
