import { z } from 'zod'
import { limits } from '../../limits'
import { isObject, type Json } from '../../value'
import { assignee, resolveAssignees } from '../assignees'
import { StepFailure } from '../failure'
import { defineKind, formula, leave, type RetryPolicy, type StepContext } from '../kind'
import { source } from '../settings'
import type { Fault } from '../work'

const FROM_DIRECTORY = /^(group:|role:|manager(:\d+)?$)/i

/** The mail is queued under the step's id, so doing this twice sends it once. */
const POLICY: RetryPolicy = { retries: 0, retryDelayMs: 0, timeoutMs: limits.mail.replyMs, repeatable: true }

export const TOO_MANY_RECIPIENTS: Fault = {
  code: 'too_many_recipients',
  message: `A mail has at most ${limits.mail.recipients} recipients`,
}

export function isAddress(text: string): boolean {
  return text.length <= 254 && z.regexes.html5Email.test(text)
}

const recipient = assignee.refine(
  (text) => text.includes('{{') || FROM_DIRECTORY.test(text) || isAddress(text),
  'is not an email address',
)
const recipients = z.array(recipient).max(limits.mail.recipients)

export const email = defineKind({
  title: 'Email',
  description: 'Sends a mail.',
  look: { icon: 'Mail', family: 'outside' },
  config: z.strictObject({
    to: recipients.min(1),
    cc: recipients.default([]),
    replyTo: recipients.default([]),
    subject: source,
    body: z.string().default(''),
  }),
  blank: { to: [], subject: '' },
  canFail: true,
  actsOutside: true,
  ports: () => ['out'],
  formulas: (config) => [
    ...(['to', 'cc', 'replyTo'] as const).flatMap((setting) =>
      config[setting].flatMap((text, index) => formula('text', `${setting}.${index}`, text)),
    ),
    ...formula('text', 'subject', config.subject),
    ...formula('text', 'body', config.body),
  ],

  run(config, context) {
    const to = resolve(config.to, 'To', context)
    const cc = resolve(config.cc, 'Cc', context)
    const replyTo = resolve(config.replyTo, 'Reply to', context)
    if (Math.max(to.length + cc.length, replyTo.length) > limits.mail.recipients)
      throw new StepFailure(TOO_MANY_RECIPIENTS)

    const subject = context.text(config.subject, 'Subject')
    const body = context.text(config.body, 'Body')
    if (body.length > limits.mail.bodyLength) {
      const message = `The body of a mail has at most ${limits.mail.bodyLength.toLocaleString('en')} characters`
      throw new StepFailure({ code: 'mail_too_long', message })
    }
    return { type: 'work', work: { type: 'mail', to, cc, replyTo, subject, body }, policy: POLICY }
  },
  onResult: () => leave('out'),
})

/** Only the author can name a group or a role. Otherwise "role:member", typed into a form, would mail everybody. */
function resolve(written: string[], setting: string, context: StepContext): string[] {
  const all = written.flatMap((text) =>
    FROM_DIRECTORY.test(text)
      ? resolveAssignees([text], context)
      : addressesIn(context.textOrValue(text, setting), setting),
  )
  return [...new Set(all)]
}

/** An address, a person, or a list of those. An optional field that was left empty adds nobody. */
function addressesIn(value: Json, setting: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => addressesIn(item, setting))
  if (value === null || value === '') return []
  const text = isObject(value) ? value.email : value
  if (typeof text === 'string' && isAddress(text.trim())) return [text.trim()]
  throw new StepFailure({
    code: 'invalid_address',
    message: `${setting}: this is not one email address`,
    detail: typeof text === 'string' ? text.slice(0, limits.faultDetailLength) : undefined,
  })
}
