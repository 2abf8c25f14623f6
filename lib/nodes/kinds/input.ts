import { ask, findPeople, readPeopleFound, taskFormulas, taskSettings } from '../assignees'
import { fieldsSchema, namesOf } from '../fields'
import { defineKind, leave, timeOut } from '../kind'
import { shapeOfForm } from '../shapes'

export const input = defineKind({
  title: 'Input',
  description: 'Asks someone to fill in a form.',
  config: taskSettings.extend({ fields: fieldsSchema.default([]) }),
  blank: { assignees: [], fields: [] },
  canFail: true,
  waits: true,
  ports: () => ['out', 'timeout'],
  portsNeedingEdge: ['timeout'],
  formulas: (config) => taskFormulas(config),
  fields: ({ fields }) => fields,
  output: ({ fields }) => namesOf(fields),
  outputShape: ({ fields }) => shapeOfForm(fields),

  run: ({ assignees }, context) => findPeople(assignees, context),
  onResult: (config, result, context) => ask(readPeopleFound(result).people, ['submit'], config, context),
  onAnswer: (_, { values = {} }) => ({ ...leave('out', values), isSubmission: true }),
  onDue: (_, __, context) => timeOut(context, 'The form was not submitted in time'),
})
