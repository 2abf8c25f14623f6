import { FormFields } from '../settings/fields'
import { Assignees, summarizeAssignees, TaskTitle, WaitLimit } from '../settings/task'
import type { KindView } from './view'

export const input: KindView = {
  group: 'Steps',
  summary: summarizeAssignees,
  Form: () => (
    <>
      <Assignees />
      <TaskTitle placeholder="Add details for {{ input.item }}" />
      <WaitLimit />
      <hr className="-mx-4" />
      <FormFields help="The first assignee to submit the form answers for all. Its values are the step's output." />
    </>
  ),
}
