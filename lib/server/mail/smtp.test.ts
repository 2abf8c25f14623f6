import { expect, test } from 'vitest'
import { smtpServer } from '../../../e2e/support/smtp'
import { readSmtpSettings } from './settings'
import { createSmtp } from './smtp'

const to = ['ada@example.test']

async function send(url, more = {}, subject = 'Hello') {
  const client = createSmtp({ ...readSmtpSettings(url, 'flows@example.test'), ...more })
  const mail = { id: 'one', to, recipients: to, date: new Date(), subject, text: 'Hi', html: 'Hi' }
  return client.send(mail).finally(() => client.close())
}

test('a server that offers no TLS is not given the password', async () => {
  const smtp = await smtpServer({ password: 'hunter2' })
  expect((await send(smtp.url, { tls: 'starttls' })).problem).toContain('could not be encrypted')
  expect(smtp.tried).toEqual([])
  expect((await send(smtp.url)).verdicts).toEqual({ 'ada@example.test': 'sent' })
})

test('a password that the server echoes is not kept', async () => {
  const smtp = await smtpServer({ password: 'hunter2' })
  const { problem } = await send(smtp.url.replace('hunter2', 'wrong-one'))
  expect(problem).toMatch(/did not accept the user and password: 535 .*\[password\]$/)
})

test('a subject that looks encoded arrives as it was written', async () => {
  const smtp = await smtpServer()
  const subject = 'Re =?utf-8?Q?Paid=0D=0A?= now'
  await send(smtp.url, {}, subject)
  expect(smtp.mails[0].subject).toBe(subject)
})
