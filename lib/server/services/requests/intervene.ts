// An operator's hand in a request. Its entry in the audit log is written in the same commit.

import type { AuditAction } from '../../../audit-actions'
import type { Instruction } from '../../../engine'
import { type Actor, toPerson } from '../../auth/actor'
import type { Transaction } from '../../db/types'
import { type AuditFacts, audit } from '../audit/record'
import { instruct } from './instruct'
import type { RequestSummary } from './views'

const actions = {
  retry: 'step_retried',
  skip: 'step_skipped',
  fail: 'step_failed',
  reassign: 'task_reassigned',
  cancel: 'request_cancelled',
  correct: 'request_corrected',
  move: 'request_moved',
} satisfies Partial<Record<Instruction['type'], AuditAction>>

type Unsigned<Each> = Each extends unknown ? Omit<Each, 'by'> : never

type Intervention = Unsigned<Instruction & { type: keyof typeof actions }>

export type Target = Pick<RequestSummary, 'id' | 'number' | 'workflow'>

export function intervene(actor: Actor, { id, number, workflow }: Target, intervention: Intervention): Promise<void> {
  const facts = { request: number, ...factsOf(intervention) }
  const deed = { action: actions[intervention.type], workflow, target: id, facts }
  const alongside = (transaction: Transaction): Promise<void> => audit(transaction, actor, deed)
  return instruct(id, { ...intervention, by: toPerson(actor) }, { alongside })
}

function factsOf(intervention: Intervention): AuditFacts {
  switch (intervention.type) {
    case 'retry':
      return { step: intervention.step, corrected: intervention.corrections && true }
    case 'skip':
    case 'fail':
      return { step: intervention.step }
    case 'reassign':
      return { step: intervention.step, to: intervention.to.email }
    case 'move':
      return { version: intervention.target.version }
    case 'correct':
      return { form: intervention.form }
    default:
      return {}
  }
}
