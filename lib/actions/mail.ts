'use server'

import { type MailView, retryFailedMails, retryMail, sendTestMail } from '../server/services/mails'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function retryMailAction(id: string): Promise<ActionResult<MailView>> {
  return asViewer((actor) => retryMail(actor, id))
}

export async function retryFailedMailsAction(): Promise<ActionResult<{ retried: number }>> {
  return asViewer(retryFailedMails)
}

export async function sendTestMailAction(to: string): Promise<ActionResult<MailView>> {
  return asViewer((actor) => sendTestMail(actor, { to }))
}
