import { z } from 'zod'
import type { Problem } from '../../../checks'
import { limits } from '../../../limits'
import { type Field, holdsValue, labelOf } from '../../../nodes/fields'
import { wholeNumber } from '../../../nodes/settings'
import type { Actor } from '../../auth/actor'
import type { PublicForm, Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { conflict } from '../errors'
import { parseInput } from '../input'
import { findWorkflowToPublish } from '../workflows/find'
import { newToken } from './tokens'
import type { PublicFormSettings } from './views'

const { perAddressAndHour, perHour } = limits.publicForm
const AT_FIRST = { isOn: false, perAddressAndHour: perAddressAndHour.default, perHour: perHour.default }

export const publicFormChanges = z
  .strictObject({
    isOn: z.boolean(),
    perAddressAndHour: wholeNumber(perAddressAndHour),
    perHour: wholeNumber(perHour),
    renew: z.literal('url'),
  })
  .partial()

export async function getPublicFormSettings(actor: Actor, key: string): Promise<PublicFormSettings> {
  const obstacle = await obstacleOf(await findWorkflowToPublish(actor, key, 'set up its public form'))
  return toView(await runtime().db.publicForm.findUnique({ where: { workflowKey: key } }), obstacle)
}

export async function changePublicForm(actor: Actor, key: string, input: unknown): Promise<PublicFormSettings> {
  const obstacle = await obstacleOf(await findWorkflowToPublish(actor, key, 'set up its public form'))
  const { renew, ...changes } = parseInput(publicFormChanges, input)
  if (changes.isOn && obstacle) throw conflict('cannot_be_public', obstacle)
  return runtime().db.$transaction(async (transaction) => {
    const form = await transaction.publicForm.upsert({
      where: { workflowKey: key },
      create: { workflowKey: key, token: newToken(), ...AT_FIRST, ...changes },
      update: { ...changes, token: renew && newToken() },
    })
    const facts = { trigger: 'public form', on: form.isOn, renewed: renew }
    await audit(transaction, actor, { action: 'trigger_changed', workflow: key, facts })
    return toView(form, obstacle)
  })
}

export function obstacleIn(fields: Field[]): string | null {
  if (!fields.some(holdsValue)) return 'A public form needs fields, or anybody could send any data.'
  const unfit = fields
    .flatMap((field) => field.fields ?? field)
    .find(({ type }) => type === 'person' || type === 'file')
  if (!unfit) return null
  return unfit.type === 'person'
    ? `"${labelOf(unfit)}" asks for a person, which would show strangers who is in the directory.`
    : `"${labelOf(unfit)}" asks for a file, and only those who are signed in can upload one.`
}

/** For a version that has just gone live. */
export async function warningsOfPublicForm(key: string, liveVersion: number): Promise<Problem[]> {
  const isOn = (await runtime().db.publicForm.count({ where: { workflowKey: key, isOn: true } })) > 0
  const obstacle = isOn && (await obstacleOf({ key, liveVersion }))
  return obstacle
    ? [{ code: 'public_form_closed', node: null, message: `The public form is now closed. ${obstacle}` }]
    : []
}

async function obstacleOf({ key, liveVersion }: Pick<Workflow, 'key' | 'liveVersion'>): Promise<string | null> {
  if (liveVersion === null) return 'Publish the workflow first.'
  return obstacleIn((await runtime().plans.get(key, liveVersion)).fields)
}

function toView(form: PublicForm | null, obstacle: string | null): PublicFormSettings {
  const { isOn, perAddressAndHour, perHour } = form ?? AT_FIRST
  return { isOn, url: form && `${runtime().config.publicUrl}/f/${form.token}`, perAddressAndHour, perHour, obstacle }
}
