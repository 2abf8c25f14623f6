import { expect, test } from 'vitest'
import { readSmtpSettings } from './settings'

const FROM = 'flows@example.test'

test.each([
  ['smtp://u:p@mail.example.test', 'starttls', 587],
  ['smtp://u:p@127.0.0.1.example.test:25', 'starttls', 25],
  ['smtps://u:p@mail.example.test', 'implicit', 465],
  ['smtp://relay.example.test:25', 'if_offered', 25],
  ['smtp://u:p@localhost:1025', 'none', 1025],
  ['smtp://u:p@[::1]', 'none', 587],
])('a password leaves this machine only encrypted: %s', (url, tls, port) => {
  expect(readSmtpSettings(url, FROM)).toMatchObject({ tls, port })
})

test.each([
  'http://u:hunter2@mail.example.test',
  'smtp://u:hunter2/x@mail.example.test',
  'smtp://u:hunter2%@mail.example.test',
  'smtp://u:hunter2@mail.example.test?ignoreTLS=true',
  'smtp://hunter2@mail.example.test',
  'u:hunter2@mail.example.test',
])('%s is refused in one line, without its password', (url) => {
  expect(() => readSmtpSettings(url, FROM)).toThrow(/^THROUGHLINE_SMTP_URL (?!.*hunter2).*$/)
})

test('the login is decoded, and a sender is needed', () => {
  expect(readSmtpSettings('smtp://a%40b:p%2Fw@host', `"Acme, Inc." <${FROM}>`)).toMatchObject({
    login: { user: 'a@b', pass: 'p/w' },
    from: { name: 'Acme, Inc.', address: FROM },
  })
  for (const from of [undefined, 'Acme', `${FROM}, b@example.test`])
    expect(() => readSmtpSettings('smtp://host', from)).toThrow(/^THROUGHLINE_MAIL_FROM/)
})
