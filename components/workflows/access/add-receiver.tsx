import { type ReactNode, useId, useState } from 'react'
import { useGroups } from '@/lib/queries/directory'
import { Button } from '../../ui/button'
import { Field } from '../../ui/field'
import { Form } from '../../ui/form'
import { Input } from '../../ui/input'
import { PersonPicker } from '../../ui/person-picker'

export function AddReceiver({ onAdd }: { onAdd(to: string, name: string): void }): ReactNode {
  const [typed, setTyped] = useState('')
  // A new picker starts empty.
  const [picked, setPicked] = useState(0)
  const groups = useGroups().data ?? []
  const listId = useId()
  const group = typed.trim().toLowerCase()

  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <Field label="Add a person">
        <PersonPicker
          key={picked}
          value={null}
          onChange={(email, person) => {
            if (!email) return
            onAdd(email, person?.name ?? email)
            setPicked(picked + 1)
          }}
        />
      </Field>
      <Form
        className="flex items-end gap-2"
        onSubmit={() => {
          onAdd(`group:${group}`, group)
          setTyped('')
        }}
      >
        <Field label="Add a group" className="min-w-0 flex-1">
          <Input list={listId} value={typed} placeholder="Its name" onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <Button type="submit" disabled={!group}>
          Add
        </Button>
        <datalist id={listId}>
          {groups.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Form>
    </div>
  )
}
