import { type Field, fieldsSchema, holdsValue, isAlwaysGiven } from '@/lib/nodes/fields'
import type { WorkflowFile } from '@/lib/workflow/file'

/**
 * An expression to fill in a called workflow's form. A field that the caller's form has too is passed on. The others
 * are null, which a required field refuses, so that no made-up value passes for an answer.
 */
export function startingInput(fields: Field[], caller: WorkflowFile): string {
  const trigger = caller.nodes.find(({ kind }) => kind === 'trigger')
  const offered = fieldsSchema.safeParse(trigger?.config.fields).data ?? []
  const asked = fields.filter((field) => holdsValue(field) && !field.compute && !field.default)
  const lines = asked.map(({ name, type }) => {
    const same = offered.find((field) => field.name === name && field.type === type)
    if (!same) return `  ${name}: null,`
    return `  ${name}: input.${name}${same.required && isAlwaysGiven(same, offered) ? '' : ' ?? null'},`
  })
  return ['{', ...lines, '}'].join('\n')
}
