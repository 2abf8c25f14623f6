// The gestures of an author who tests a draft.
import { expect } from './browser'
import { nodeOn } from './editor'

export const testPanel = (page) => page.getByRole('region', { name: 'Test', exact: true })
export const outputPane = (page) => page.getByRole('region', { name: 'Output', exact: true })
export const needCard = (page, name) => testPanel(page).getByRole('group', { name })
export const trialBadge = (page, id) => nodeOn(page, id).locator('[data-trial]')

/** `values` are by the fields' labels. */
export async function runTest(page, values = {}) {
  await page.getByRole('button', { name: 'Test', exact: true }).first().click()
  for (const [label, value] of Object.entries(values)) await testPanel(page).getByLabel(label).fill(value)
  await testPanel(page).getByRole('button', { name: 'Run test' }).click()
}

export function expectTestTo(page, status) {
  return expect(testPanel(page).getByRole('status', { name: 'State of the test' })).toHaveText(status)
}

export async function saveScenario(page, name) {
  await testPanel(page).getByRole('button', { name: 'Save as scenario' }).click()
  await page.getByRole('dialog').getByLabel('Name').fill(name)
  await page.getByRole('dialog').getByRole('button', { name: 'Save scenario' }).click()
  await expect(page.getByRole('dialog')).toBeHidden()
}
