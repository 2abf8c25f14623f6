// One purchase from end to end, with everybody signed in at a browser of their own and a real SMTP server.
import { approval, draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, PASSWORD, signIn, test } from '../support/browser'
import { Installation } from '../support/installation'
import { purchaseFields } from '../support/purchase-form'
import { smtpServer } from '../support/smtp'

const SECRET = 'Project Nightjar'
const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const taskOn = (page) => page.getByRole('region', { name: 'Task', exact: true })
const cell = (page, row, label) => page.getByRole('group', { name: `Row ${row}` }).getByLabel(label)

function purchase(buyer) {
  const fields = [
    ...purchaseFields.filter(({ name }) => ['title', 'lines', 'total'].includes(name)),
    { name: 'project', type: 'text', label: 'Project' },
  ]
  const authority = {
    inputs: [{ label: 'Total', type: 'number', value: 'input.total' }],
    outputs: [{ name: 'approver', type: 'person' }],
    rows: [
      ['<= 100', 'role:admin'],
      ['> 100', buyer.email],
    ],
  }
  const title = 'Buy {{ input.title }}'
  return draw(
    {
      start: { ...trigger(fields), name: 'Request' },
      authority: { kind: 'table', config: authority, hidden: true },
      buyer: { ...approval(['{{ steps.authority.approver }}'], { title }), name: 'Purchasing' },
      manager: {
        ...approval(['manager'], { title, remindEvery: 'PT1.5S', escalateAfter: 'PT2S' }),
        name: 'Management',
      },
      board: { ...approval(['group:board'], { title, rule: 2, access: { project: 'hidden' } }), name: 'Board' },
      done: end('{ total: input.total }'),
    },
    ['start -> authority -> buyer:approved -> manager:approved -> board:approved -> done', 'buyer:sent_back -> start'],
    { key: 'purchase', name: 'Purchase' },
  )
}

const withMail = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  smtp: async ({}, use) => use(await smtpServer()),
  studio: async ({ smtp }, use) => {
    const studio = await Installation.launch(smtp.env)
    await use(studio)
    await studio.remove()
  },
})

withMail(
  'a purchase with line items goes through a send-back, a substitute, an escalation and a vote',
  async ({ browser, page, studio, smtp }) => {
    test.slow()
    const add = (name, more = {}) => studio.addUser('member', { name, password: PASSWORD, ...more })
    const director = await add('Dora Director')
    const manager = await add('Max Manager', { manager: director.email })
    const [rita, buyer, deputy, ...board] = await Promise.all([
      add('Rita Requester', { manager: manager.email }),
      add('Ben Buyer'),
      add('Dev Deputy'),
      ...['Ann', 'Bob', 'Cai'].map((name) => add(`${name} Board`, { groups: ['board'] })),
    ])
    await studio.admin.publish(purchase(buyer))

    /** In a browser of their own, they follow the link in their mail, and sign in on the way. */
    async function openMail(person, subject) {
      const [link] = (await smtp.mailTo(person.email, subject)).links
      const own = await browser.newPage()
      await own.goto(link)
      await own.getByLabel('Email').fill(person.email)
      await own.getByLabel('Password').fill(PASSWORD)
      await button(own, 'Sign in').click()
      await expect(taskOn(own)).toContainText('Buy desks')
      return own
    }

    async function decide(own, decision, comment) {
      await own.getByLabel('Comment').fill(comment)
      await button(taskOn(own), decision).click()
      await expect(taskOn(own)).toContainText(/You (approved|rejected|sent back)/)
    }

    await test.step('Rita asks for two things', async () => {
      await signIn(page, studio, rita)
      await page.goto(`${studio.url}/start/purchase`)
      await page.getByLabel('Title').fill('desks')
      await page.getByLabel('Project').fill(SECRET)
      for (const [label, value] of Object.entries({ What: 'Desk', Quantity: '4', Price: '1,200.50' }))
        await cell(page, 1, label).fill(value)
      await button(page, 'Add row').click()
      for (const [label, value] of Object.entries({ What: 'Lamp', Price: '40' })) await cell(page, 2, label).fill(value)
      await expect(page.getByLabel('Total')).toHaveText('€4,842.00')
      await button(page, 'Submit request').click()
      await expect(page.getByRole('list', { name: 'Who has it' })).toContainText('Ben Buyer')
    })
    const progressPath = page.url()

    await test.step('Ben sends it back, and goes on leave', async () => {
      const own = await openMail(buyer, /^To approve/)
      await decide(own, 'Send back', 'Two desks will do')
      await own.goto(`${studio.url}/settings`)
      await button(own, 'Set absence').click()
      await own.getByLabel('Last day').fill(new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10))
      await own.getByRole('dialog').getByLabel('Substitute').fill('Dev')
      await own.getByRole('option', { name: /Dev Deputy/ }).click()
      await button(own, 'Save absence').click()
      await expect(own.getByRole('dialog')).toBeHidden()
      await own.close()
    })

    await test.step('Rita finds her form filled in, and changes it', async () => {
      const mail = await smtp.mailTo(rita.email, /^Sent back/)
      expect(mail.text).toContain('Two desks will do')
      await page.goto(mail.links[0])
      await expect(taskOn(page)).toContainText('Two desks will do')
      await expect(cell(page, 2, 'What')).toHaveValue('Lamp')
      await cell(page, 1, 'Quantity').fill('2')
      await button(page, 'Submit').click()
    })

    await test.step('Dev approves for Ben', async () => {
      const own = await openMail(deputy, /^Standing in/)
      await expect(taskOn(own)).toContainText('€2,441.00')
      await decide(own, 'Approve', 'Better')
      await own.close()
    })

    await test.step('Max is reminded in vain, and Dora approves for him', async () => {
      const own = await openMail(director, /^Escalated/)
      const [first, reminder] = [
        await smtp.mailTo(manager.email, /^To approve/),
        await smtp.mailTo(manager.email, /^Reminder/),
      ]
      expect(reminder.links[0]).toBe(first.links[0])
      await decide(own, 'Approve', 'Max is travelling')
      await own.close()
    })

    await test.step('two of the board outvote the third, and none of them learns the project', async () => {
      for (const [member, decision] of [
        [board[0], 'Approve'],
        [board[1], 'Reject'],
        [board[2], 'Approve'],
      ]) {
        const own = await openMail(member, /^To approve/)
        await decide(own, decision, `${member.name} has spoken`)
        const served = await (await own.request.get(progressPath)).text()
        expect(
          [served, await own.content(), ...smtp.mailsTo(member.email).map(({ text, html }) => text + html)].join(),
        ).not.toContain(SECRET)
        await own.close()
      }
    })

    await test.step('Rita is told, and the record says who decided for whom', async () => {
      await page.goto((await smtp.mailTo(rita.email, /^Completed/)).links[0])
      await expect(page.getByRole('status', { name: 'Status of the request' })).toHaveText('Completed')
      for (const line of [
        /Ben Buyer sent back/,
        /Dev Deputy approved for Ben Buyer/,
        /Dora Director approved for Max Manager/,
        /Bob Board rejected/,
      ]) {
        await expect(page.getByRole('main')).toContainText(line)
      }
      expect((await rita.api.get(new URL(progressPath).pathname)).output).toEqual({ total: 2441 })
    })
  },
)
