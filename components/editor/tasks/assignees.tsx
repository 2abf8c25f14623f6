import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePeople } from '@/lib/queries/workflow-editor'
import type { JsonObject } from '@/lib/value'
import { readAt } from '@/lib/workflow/setting-path'
import { type Choice, Picker } from '../picker'
import { FormulaSetting } from '../settings/formula'
import { AddButton, IconButton, Items } from '../settings/list'
import { listOf, textOf, useSetting } from '../settings/scope'
import { useSession } from '../state/context'

const roles = { 'role:admin': 'Every admin', 'role:author': 'Every author', 'role:member': 'Every member' }
const managers = { manager: "The requester's manager", 'manager:2': "That manager's manager" }

export function summarizeAssignees({ assignees, rule }: JsonObject): string {
  const list = listOf(assignees)
    .map(textOf)
    .join(rule === 'sequence' ? ' → ' : ', ')
  if (!list) return 'Nobody to ask yet'
  return typeof rule === 'number' ? `${rule} of ${list}` : list
}

interface AssigneesProps {
  setting?: string
  title?: string
  /** What one row is called. */
  noun?: string
  help?: string
}

export function Assignees({
  setting = 'assignees',
  title = 'Assignees',
  noun = 'Assignee',
  help = 'An email, group:name, role:admin, manager, manager:2 or an {{ expression }}.',
}: AssigneesProps): ReactNode {
  const session = useSession()
  const { value, set } = useSetting([setting])
  const { data: people = [] } = usePeople()
  const assignees = listOf(value)

  function choices(search: string): Choice[] {
    const offer = (group: string, assignee: string, detail?: string): Choice => ({
      group,
      label: assignee,
      detail,
      refusal: assignees.includes(assignee) ? 'Already in the list.' : undefined,
      pick: () => set([...assignees, assignee]),
    })
    const fields = listOf(session.file.nodes.find(({ kind }) => kind === 'trigger')?.config.fields)
    const known = [
      ...Object.entries(managers).map(([manager, detail]) => offer('From the request', manager, detail)),
      offer('From the request', '{{ request.requester.email }}', 'The requester'),
      ...fields
        .filter((field) => readAt(field, ['type']) === 'person')
        .map((field) =>
          offer('From the request', `{{ input.${textOf(readAt(field, ['name']))} }}`, textOf(readAt(field, ['label']))),
        ),
      ...Object.entries(roles).map(([role, detail]) => offer('Roles', role, detail)),
      ...[...new Set(people.flatMap(({ groups }) => groups))].sort().map((group) => offer('Groups', `group:${group}`)),
      ...people.filter(({ active }) => active).map(({ email, name }) => offer('People', email, name)),
    ]
    return search && !known.some(({ label }) => label === search) ? [...known, offer('As typed', search)] : known
  }

  const adder = (
    <Picker label={title} placeholder="A person, group or role" choices={choices}>
      <AddButton>Add {noun.toLowerCase()}</AddButton>
    </Picker>
  )
  return (
    <Items path={[setting]} title={title} help={help} adder={adder}>
      {assignees.map((_, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the text changes as it is typed, and the row must stay
        <div key={index} className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-1 [&_div:has(>label)]:sr-only">
          <FormulaSetting path={[setting, index]} label={`${noun} ${index + 1}`} language="text" />
          <IconButton
            icon={X}
            label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            className="mt-0.5"
            onClick={() => set(assignees.toSpliced(index, 1))}
          />
        </div>
      ))}
    </Items>
  )
}
