import type { Plan } from '../../../workflow/plan'
import type { Schedule, Transaction } from '../../db/types'
import { describeTime } from '../../mail/letter'
import { hasMailbox, type Message, toMailRow } from '../../mail/rows'
import { runtime } from '../../runtime/current'

/** To the admins, and to whoever published the version. */
export async function mailLostTick(
  transaction: Transaction,
  { file, version }: Plan,
  { tickAt, timeZone }: Schedule,
  cause: string,
): Promise<void> {
  const publisher = { role: 'author', versions: { some: { workflowKey: file.key, number: version } } }
  const people = await transaction.user.findMany({ where: { banned: false, OR: [{ role: 'admin' }, publisher] } })
  const message: Message = {
    subject: `A scheduled run of ${file.name} did not start`,
    letter: {
      heading: 'A scheduled run did not start',
      paragraphs: [`${file.name} was due on ${describeTime(tickAt ?? new Date(), timeZone)}.`, cause],
      button: { label: 'Open the workflow', path: `/workflows/${file.key}` },
      footer:
        'There is no further mail about this schedule until it has started a request again, or is published anew.',
    },
  }
  const { hasSmtp } = runtime().post
  await transaction.mail.createMany({
    data: people.filter(hasMailbox).map(({ email }) => toMailRow({ kind: 'alert', to: [email], ...message }, hasSmtp)),
  })
}
