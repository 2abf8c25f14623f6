// The settings of the nodes that ask people.
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePeople } from '@/lib/queries/workflow-editor'
import type { JsonObject } from '@/lib/value'
import { type Choice, Picker } from '../picker'
import { DurationSetting } from './controls'
import { FormulaSetting } from './formula'
import { AddButton, IconButton, Items } from './list'
import { listOf, textOf, useSetting } from './scope'

const roles = { 'role:admin': 'Every admin', 'role:author': 'Every author', 'role:member': 'Every member' }

export function summarizeAssignees({ assignees }: JsonObject): string {
  return listOf(assignees).map(textOf).join(', ') || 'Nobody to ask yet'
}

export function TaskTitle({ placeholder }: { placeholder: string }): ReactNode {
  return (
    <FormulaSetting
      path={['title']}
      label="Title"
      language="text"
      optional
      placeholder={placeholder}
      help="What the inbox shows. Left empty, it is the node's name."
    />
  )
}

export function WaitLimit(): ReactNode {
  return (
    <DurationSetting
      path={['timeout']}
      label="Time limit"
      help="After it, the step leaves by its timeout port, or fails if that has no edge."
    />
  )
}

export function Assignees(): ReactNode {
  const { value, set } = useSetting(['assignees'])
  const { data: people = [] } = usePeople()
  const assignees = listOf(value)

  function choices(search: string): Choice[] {
    const offer = (group: string, assignee: string, detail?: string): Choice => ({
      group,
      label: assignee,
      detail,
      refusal: assignees.includes(assignee) ? 'Already asked.' : undefined,
      pick: () => set([...assignees, assignee]),
    })
    const known = [
      ...Object.entries(roles).map(([role, detail]) => offer('Roles', role, detail)),
      ...[...new Set(people.flatMap(({ groups }) => groups))].sort().map((group) => offer('Groups', `group:${group}`)),
      ...people.map(({ email, name }) => offer('People', email, name)),
      offer('From the request', '{{ request.requester.email }}', 'The requester'),
    ]
    return search && !known.some(({ label }) => label === search) ? [...known, offer('As typed', search)] : known
  }

  const adder = (
    <Picker label="Assignees" placeholder="A person, group or role" choices={choices}>
      <AddButton>Add assignee</AddButton>
    </Picker>
  )
  return (
    <Items
      path={['assignees']}
      title="Assignees"
      help="An email, group:name, role:admin or an {{ expression }}."
      adder={adder}
    >
      {assignees.map((_, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the text changes as it is typed, and the row must stay
        <div key={index} className="grid grid-cols-[1fr_auto] items-start gap-1 [&_div:has(>label)]:sr-only">
          <FormulaSetting path={['assignees', index]} label={`Assignee ${index + 1}`} language="text" />
          <IconButton
            icon={X}
            label={`Remove assignee ${index + 1}`}
            className="mt-0.5"
            onClick={() => set(assignees.toSpliced(index, 1))}
          />
        </div>
      ))}
    </Items>
  )
}
