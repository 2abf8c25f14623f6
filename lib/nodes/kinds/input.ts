import { findPeople, readMatches, requireSomebody, resolveAssignees } from '../assignees'
import { fieldsSchema, labelOf, namesOf } from '../fields'
import { defaultReadsRequest } from '../form/formulas'
import { fitToField } from '../form/settle'
import { defineKind, formula, leave, timeOut } from '../kind'
import { shapeOfForm } from '../shapes'
import { taskFormulas, taskSettings, termsOf } from '../task-settings'

export const input = defineKind({
  title: 'Input',
  description: 'Asks someone to fill in a form.',
  look: { icon: 'ClipboardPen', family: 'people' },
  config: taskSettings.extend({ fields: fieldsSchema.default([]) }),
  blank: { assignees: [], fields: [] },
  canFail: true,
  waits: true,
  ports: () => ['out', 'timeout'],
  portsNeedingEdge: ['timeout'],
  formulas: (config) => [
    ...taskFormulas(config),
    ...config.fields.flatMap((field, index) =>
      defaultReadsRequest(field) ? formula('expression', `fields.${index}.default`, field.default) : [],
    ),
  ],
  prefill: ({ fields }, context) =>
    Object.fromEntries(
      fields.filter(defaultReadsRequest).flatMap((field) => {
        const value = context.evaluate(field.default ?? '', `Default of ${labelOf(field)}`)
        return value === null ? [] : [[field.name, fitToField(field, value)]]
      }),
    ),
  fields: ({ fields }) => fields,
  output: ({ fields }) => namesOf(fields),
  outputShape: ({ fields }) => shapeOfForm(fields),

  run: ({ assignees }, context) => findPeople(resolveAssignees(assignees, context)),
  onResult: (config, result, context) => ({
    type: 'ask',
    seats: [requireSomebody(readMatches(result))],
    terms: { ...termsOf(config, context), decisions: ['submit'] },
  }),
  onAnswer: (_, { values = {} }) => ({ ...leave('out', values), isSubmission: true }),
  onDue: (_, __, context) => timeOut(context, 'The form was not submitted in time'),
})
