// What the nodes that ask people have in common.
import { z } from 'zod'
import { limits } from '../limits'
import { assignee, resolveAssignees } from './assignees'
import { type Formula, formula, type StepContext, type TaskTerms } from './kind'
import { source, span } from './settings'

const accessLevels = ['hidden', 'read', 'edit'] as const

/** By field: `amount` for one of the Trigger's, and `details.amount` for one of the Input `details`. Others are read. */
export type FieldAccess = Record<string, (typeof accessLevels)[number]>

export function hidesAField(access: FieldAccess = {}): boolean {
  return Object.values(access).includes('hidden')
}

const wait = span({ ...limits.waitMs, min: 1 }).optional()

export const taskSettings = z.strictObject({
  assignees: z.array(assignee).min(1).max(limits.assigneesPerStep),
  /** What the inbox shows. By default, the node's name. */
  title: source.optional(),
  access: z.record(z.string(), z.enum(accessLevels)).default({}),
  timeout: wait,
  remindEvery: wait,
  escalateAfter: wait,
  /** By default, the manager of each person who has not answered. */
  escalateTo: z.array(assignee).max(limits.assigneesPerStep).default([]),
  /** The three durations count on the workflow's calendar. */
  workingHours: z.boolean().default(false),
  allowReassign: z.boolean().default(true),
})

export type TaskSettings = z.infer<typeof taskSettings>

export function taskFormulas({ assignees, escalateTo, title }: TaskSettings): Formula[] {
  return [
    ...assignees.flatMap((text, index) => formula('text', `assignees.${index}`, text)),
    ...escalateTo.flatMap((text, index) => formula('text', `escalateTo.${index}`, text)),
    ...formula('text', 'title', title),
  ]
}

export function termsOf(settings: TaskSettings, context: StepContext): Omit<TaskTerms, 'decisions'> {
  const { title, access, timeout, remindEvery, escalateAfter, workingHours, allowReassign } = settings
  return {
    title: title === undefined ? undefined : context.text(title, 'Title'),
    escalateTo: escalateAfter ? resolveAssignees(settings.escalateTo, context) : [],
    access,
    timeout,
    remindEvery,
    escalateAfter,
    workingHours,
    allowReassign,
  }
}

export function accessKey(form: string, field: string, trigger: string): string {
  return form === trigger ? field : `${form}.${field}`
}
