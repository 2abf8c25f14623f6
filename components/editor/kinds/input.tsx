import { FormFields } from '../settings/fields'
import { Assignees, summarizeAssignees } from '../tasks/assignees'
import { FieldAccessSettings } from '../tasks/field-access'
import { TaskTitle, Timing } from '../tasks/task-settings'
import type { KindView } from './view'

export const input: KindView = {
  group: 'Steps',
  summary: summarizeAssignees,
  Form: () => (
    <>
      <Assignees />
      <TaskTitle placeholder="Add details for {{ input.item }}" />
      <hr className="-mx-4" />
      <FormFields help="The first assignee to submit the form answers for all. Its values are the step's output." />
      <FieldAccessSettings />
      <hr className="-mx-4" />
      <Timing />
    </>
  ),
}
