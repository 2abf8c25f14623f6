import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { assignee as assigneeText } from '@/lib/nodes/assignees'
import { useGroups } from '@/lib/queries/directory'
import { usePeopleSearch } from '@/lib/queries/people'
import type { Json, JsonObject } from '@/lib/value'
import { readAt } from '@/lib/workflow/setting-path'
import { type Choice, Picker } from '../picker'
import { FormulaSetting } from '../settings/formula'
import { AddButton, IconButton, Items } from '../settings/list'
import { listOf, textOf, useSetting } from '../settings/scope'
import { useSession } from '../state/context'

const roles = new Map([
  ['role:admin', 'Every admin'],
  ['role:author', 'Every author'],
  ['role:member', 'Every member'],
])
const fromRequest = new Map([
  ['manager', "The requester's manager"],
  ['manager:2', "The manager's manager"],
  ['{{ request.requester.email }}', 'The requester'],
])

/** In plain words, where there are any. */
export function describeAssignee(written: Json): string {
  const text = textOf(written)
  return (fromRequest.get(text) ?? roles.get(text))?.toLowerCase() ?? text
}

export function summarizeAssignees({ assignees, rule }: JsonObject): string {
  const list = listOf(assignees)
    .map(describeAssignee)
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
  help = "People, groups, the requester's manager, or an {{\u00a0expression\u00a0}}.",
}: AssigneesProps): ReactNode {
  const session = useSession()
  const { value, set } = useSetting([setting])
  const [search, setSearch] = useState<string | null>(null)
  const people = usePeopleSearch(search)
  const { data: groups } = useGroups()
  const assignees = listOf(value)

  const emptyGroups = assignees.flatMap((written) => {
    const name = /^group:([^{]+)$/i.exec(textOf(written).trim())?.[1]?.trim().toLowerCase()
    return name && groups?.every((group) => group.name !== name) ? name : []
  })

  function choices(typed: string): Choice[] {
    const offer = (group: string, assignee: string, label = assignee): Choice => ({
      group,
      label,
      detail: label === assignee || assignee.includes('{{') ? undefined : assignee,
      keywords: assignee,
      refusal: assignees.includes(assignee) ? 'Already in the list.' : undefined,
      pick: () => set([...assignees, assignee]),
    })
    const fields = listOf(session.file.nodes.find(({ kind }) => kind === 'trigger')?.config.fields)
    const known = [
      ...[...fromRequest].map(([assignee, label]) => offer('From the request', assignee, label)),
      ...fields
        .filter((field) => readAt(field, ['type']) === 'person')
        .map((field) => {
          const name = textOf(readAt(field, ['name']))
          return offer('From the request', `{{ input.${name} }}`, textOf(readAt(field, ['label'])) || name)
        }),
      ...[...roles].map(([role, label]) => offer('Roles', role, label)),
      ...(groups ?? []).map(({ name }) => offer('Groups', `group:${name}`, name)),
      ...(people.data ?? []).map(({ email, name }) => offer('People', email, name)),
    ]
    const isNew = assigneeText.safeParse(typed).success && !known.some(({ keywords }) => keywords === typed)
    return isNew ? [...known, offer('As typed', typed)] : known
  }

  const adder = (
    <Picker
      label={title}
      placeholder="A person, group or role"
      choices={choices}
      onSearch={setSearch}
      isLoading={people.isFetching}
    >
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
      {emptyGroups.length > 0 && (
        <p className="wrap-anywhere text-xs text-warning">
          Nobody is in {emptyGroups.map((name) => `“${name}”`).join(' or ')} yet. An admin adds members under Settings,
          Groups.
        </p>
      )}
    </Items>
  )
}
