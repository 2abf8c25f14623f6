import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import type { ConnectionPreview } from '@/lib/server/services/transfer/views'
import { own } from '@/lib/value'
import { useAbilities } from '../shell/abilities'

interface ImportConnectionsProps {
  needed: ConnectionPreview[]
  /** The connection here, by the name that the file has for it. */
  chosen: Record<string, string>
  onChoose(name: string, use: string | undefined): void
  onCreate(connection: ConnectionPreview): void
}

export function ImportConnections({ needed, chosen, onChoose, onCreate }: ImportConnectionsProps): ReactNode {
  const can = useAbilities()
  return (
    <section aria-label="Connections" className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">Connections that it needs</h3>
      <ul className="divide-y rounded-lg border">
        {needed.map((connection) => {
          const { name, title, address, choices } = connection
          const label = (
            <span className="wrap-anywhere">
              {title} <span className="ml-1 font-mono text-xs font-normal text-muted-foreground">{address}</span>
            </span>
          )
          return (
            <li key={name} className="px-3 py-2.5">
              <Field label={label} help={effectOf(connection)}>
                <div className="flex gap-2">
                  <Select
                    className="flex-1"
                    value={own(chosen, name) ?? ''}
                    onChange={({ target }) => onChoose(name, target.value || undefined)}
                  >
                    <option value="">Leave for later</option>
                    {choices.map((choice) => (
                      <option key={choice.name} value={choice.name}>
                        Use {choice.title} ({choice.address})
                      </option>
                    ))}
                  </Select>
                  {can.author && (
                    <Button aria-label={`Create ${title}`} onClick={() => onCreate(connection)}>
                      <Plus />
                      Create
                    </Button>
                  )}
                </div>
              </Field>
            </li>
          )
        })}
      </ul>
    </section>
  )
}

function effectOf({ use, operations: { new: added, different } }: ConnectionPreview): string {
  if (use === null) {
    const lost = added.length > 0 ? ' Its operations are not imported.' : ''
    return `What uses it cannot be published until it has a connection.${lost}`
  }
  return [
    'It is granted to the imported workflows that use it.',
    added.length > 0 && `It gains ${added.length === 1 ? 'one operation' : `${added.length} operations`}.`,
    different.length > 0 && `It describes these differently, and keeps its own: ${different.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
