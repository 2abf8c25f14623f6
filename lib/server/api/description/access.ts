import { z } from 'zod'
import { auditActions } from '../../../audit-actions'
import { rights } from '../../../rights'
import { type Grants, grantChanges } from '../../services/access/grants'
import { type AuditEntryView, auditFilters, auditPaging } from '../../services/audit/read'
import type { Area } from './call'
import { count, flag, pageOf, text, time, view } from './replies/common'

const rightList = z.array(z.enum(rights))

const grants = view<Grants>('Grants')(
  z.object({
    items: z.array(
      z.object({
        to: text.describe('`everybody`, `authors`, `group:NAME` or an email address.'),
        name: text,
        people: count.nullable().describe('How many active people a group or a person stands for.'),
        rights: rightList,
      }),
    ),
    grantable: rightList.describe('The rights that the caller may give and take away.'),
  }),
)

const auditEntry = view<AuditEntryView>('AuditEntry')(
  z.object({
    number: count,
    at: time,
    action: z.enum(auditActions),
    by: z.object({ name: text, email: text.nullable(), key: text.nullable().describe('The name of the API key.') }),
    workflow: text.nullable(),
    target: text.nullable().describe('What it was done to, such as a request’s id or an email address.'),
    facts: z.record(text, z.union([text, z.number(), flag, z.null()])),
  }),
)

const filterNotes = {
  by: 'An email address.',
  workflow: 'A key.',
  q: 'A whole email address, of who did it or whom it was done to, or another target.',
  from: 'The earliest time, such as `2027-01-31T00:00:00Z`.',
  until: 'The first time that is left out.',
}

export const access: Area = {
  name: 'Access and audit',
  description: 'Who may do what with a workflow, and who did what.',
  calls: {
    'GET /workflows/{key}/grants': {
      id: 'getGrants',
      summary: 'List who has access',
      access: 'workflows:read',
      needs: ['edit'],
      reply: grants,
    },
    'PATCH /workflows/{key}/grants': {
      id: 'changeGrants',
      summary: 'Change who has access',
      description:
        'Those who are named get exactly these rights, and the others keep theirs. ' +
        'Only an admin gives or takes `status`, `operate` and `data`.',
      access: 'full',
      needs: ['publish'],
      body: grantChanges,
      example: { grants: [{ to: 'group:finance', rights: ['start', 'data'] }] },
      reply: grants,
      errors: { 409: '`locks_out`: the caller could no longer publish. `too_many_grants`.' },
    },
    'GET /audit': {
      id: 'listAudit',
      summary: 'Read the audit log',
      description: 'Newest first.',
      access: 'admin:read',
      needs: ['admin'],
      query: auditPaging,
      notes: filterNotes,
      reply: pageOf(auditEntry),
    },
    'GET /audit/export': {
      id: 'exportAudit',
      summary: 'Export the audit log',
      description: 'All that match, newest first. The export is itself recorded.',
      access: 'admin:read',
      needs: ['admin'],
      query: auditFilters,
      notes: filterNotes,
      reply: { mediaType: 'text/csv', description: 'CSV in UTF-8.', file: 'audit.csv' },
    },
  },
}
