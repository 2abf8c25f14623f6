import { z } from 'zod'
import { mailFilters, testMail } from '../../services/mails'
import type { Area } from './call'
import { count, pageOf } from './replies/common'
import { mail, mailSetUp, mailSummary } from './replies/mail'

export const mails: Area = {
  name: 'Mail',
  description: 'The outbox.',
  calls: {
    'GET /mails': {
      id: 'listMails',
      summary: 'List mails',
      description: 'Newest first.',
      access: 'admin:read',
      needs: ['admin'],
      query: mailFilters,
      reply: pageOf(mailSummary),
    },
    'GET /mails/{mail}': {
      id: 'getMail',
      summary: 'Read a mail with its text',
      access: 'full',
      needs: ['admin'],
      reply: mail,
    },
    'POST /mails/{mail}/retry': {
      id: 'retryMail',
      summary: 'Try a failed or waiting mail now',
      access: 'full',
      needs: ['admin'],
      reply: mail,
      errors: { 409: '`no_smtp` or `not_failed`.' },
    },
    'POST /mails/retry': {
      id: 'retryFailedMails',
      summary: 'Queue all failed mails again',
      access: 'full',
      needs: ['admin'],
      reply: z.object({ retried: count }),
      errors: { 409: '`no_smtp`.' },
    },
    'POST /mails/test': {
      id: 'sendTestMail',
      summary: 'Send a test mail',
      description: 'Gives it after one try.',
      access: 'full',
      needs: ['admin'],
      body: testMail,
      notes: { to: 'By default, the caller.' },
      reply: mail,
    },
    'GET /mails/status': {
      id: 'getMailSetUp',
      summary: 'See whether mail is set up',
      description: 'Only an admin gets more than `hasSmtp`.',
      access: 'workflows:read',
      needs: ['editor'],
      reply: mailSetUp,
    },
  },
}
