import { createTransport, type NodemailerError } from 'nodemailer'
import { encodeWord } from 'nodemailer/lib/mime-funcs'
import { limits } from '../../limits'
import { toLine } from './letter'
import type { Addresses } from './rows'
import type { SmtpSettings } from './settings'

interface Outgoing extends Addresses {
  id: string
  /** Those who have yet to get it. */
  recipients: string[]
  date: Date
  subject: string
  text: string
  html: string
}

/** A recipient with no verdict is to be tried again. */
export type Verdicts = Record<string, 'sent' | 'refused'>

interface Attempt {
  verdicts: Verdicts
  problem?: string
}

export interface Smtp {
  send(mail: Outgoing): Promise<Attempt>
  close(): void
}

export function createSmtp({ host, port, tls, login, from }: SmtpSettings): Smtp {
  const transport = createTransport({
    host,
    port,
    auth: login,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    pool: true,
    maxConnections: limits.mail.atOnce,
    // Trying again is the queue's job, which keeps a record of it.
    maxRequeues: 0,
    connectionTimeout: limits.connectMs,
    greetingTimeout: limits.mail.replyMs,
    socketTimeout: limits.mail.replyMs,
    disableFileAccess: true,
    disableUrlAccess: true,
  })
  const secrets = login ? [base64(`\0${login.user}\0${login.pass}`), base64(login.pass), login.pass] : []

  function judge(recipients: string[], errorOf: (recipient: string) => NodemailerError | undefined): Attempt {
    const verdicts: Verdicts = {}
    const problems = new Set<string>()
    for (const recipient of recipients) {
      const error = errorOf(recipient)
      if (!error) verdicts[recipient] = 'sent'
      else if ((error.responseCode ?? 0) >= 500) verdicts[recipient] = 'refused'
      if (error) problems.add(describeError(error))
    }
    // A server may echo what it was sent.
    const problem = secrets.reduce((text, secret) => text.replaceAll(secret, '[password]'), [...problems].join('; '))
    return { verdicts, problem: toLine(problem, limits.faultDetailLength) || undefined }
  }

  return {
    async send({ id, recipients, ...message }) {
      try {
        const { rejectedErrors } = await transport.sendMail({
          ...message,
          subject: asLiteral(message.subject),
          from,
          envelope: { from: from.address, to: recipients },
          messageId: `<${id}@${from.address.split('@')[1]}>`,
          headers: { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All' },
        })
        return judge(recipients, (recipient) => errorFor(recipient, rejectedErrors))
      } catch (thrown) {
        const error = thrown as NodemailerError
        return judge(recipients, (recipient) => errorFor(recipient, error.rejectedErrors) ?? error)
      }
    },
    close: () => transport.close(),
  }
}

function errorFor(address: string, errors: NodemailerError[] = []): NodemailerError | undefined {
  return errors.find(({ recipient }) => recipient?.toLowerCase() === address.toLowerCase())
}

function describeError({ code, recipient, response, message }: NodemailerError): string {
  if (recipient) return `For ${recipient}, the mail server answered: ${response}`
  if (code === 'ETLS') return `The connection to the mail server could not be encrypted: ${message}`
  if (code === 'EAUTH') return `The mail server did not accept the user and password: ${response ?? message}`
  return response ? `The mail server answered: ${response}` : `The mail server could not be reached: ${message}`
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64')
}

const ENCODED_WORD_LENGTH = 52

/** nodemailer passes on what looks like an encoded word, which a mail program would then decode. */
function asLiteral(subject: string): string {
  return subject.includes('=?') ? encodeWord(subject, 'B', ENCODED_WORD_LENGTH) : subject
}
