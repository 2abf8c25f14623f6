import { buffer } from 'node:stream/consumers'
import { simpleParser } from 'mailparser'
import { SMTPServer } from 'smtp-server'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { eventually } from './api-client'

/**
 * A real SMTP server on loopback. Launch an installation with `smtp.env`. Each of `smtp.mails` is what mailparser gives,
 * with its `recipients`, its `raw` text and the `links` in it. `smtp.refuse = (address) => 451` turns a recipient down.
 */
export async function smtpServer({ password = undefined } = {}) {
  let server
  const port = await unusedPort()
  const options = {
    disabledCommands: ['STARTTLS'],
    authOptional: !password,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: (given, _, done) =>
      given.password === password ? done(null, { user: given.username }) : done(new Error(`Not ${given.password}`)),
    onRcptTo({ address }, _, done) {
      smtp.tried.push(address)
      const responseCode = smtp.refuse(address)
      done(responseCode && Object.assign(new Error('Not for this mailbox'), { responseCode }))
    },
    async onData(stream, { envelope }, done) {
      // A client that is killed may leave half a message, which is no mail.
      const raw = await buffer(stream).catch(() => undefined)
      if (!raw) return
      const mail = await simpleParser(raw)
      const recipients = envelope.rcptTo.map(({ address }) => address)
      smtp.mails.push({ ...mail, recipients, raw: raw.toString(), links: mail.text?.match(/https?:\/\/\S+/g) ?? [] })
      await smtp.beforeAccepting()
      done()
    },
  }
  const smtp = {
    mails: [],
    /** Every recipient that was named, taken or not. */
    tried: [],
    refuse: (_address) => undefined,
    beforeAccepting: async () => {},
    get url() {
      return `smtp://${password ? `user:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`
    },
    get env() {
      return { THROUGHLINE_SMTP_URL: smtp.url, THROUGHLINE_MAIL_FROM: 'Throughline <flows@example.test>' }
    },
    mailsTo: (email, subject = /^/) =>
      smtp.mails.filter((mail) => mail.recipients.includes(email) && subject.test(mail.subject)),
    /** Waits for one, and gives the latest. */
    mailTo: (email, subject = undefined) => eventually(() => smtp.mailsTo(email, subject).at(-1)),
    /** After `stop`, on the same port again. */
    async start() {
      // A client that is killed resets its connection.
      server = new SMTPServer(options).on('error', () => {})
      await new Promise((listening) => server.listen(port, '127.0.0.1', listening))
      // Unreferenced, so that a test need not close it.
      server.server.unref()
    },
    stop: () => new Promise((closed) => server.close(closed)),
  }
  await smtp.start()
  return smtp
}
