import { Code, Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import type { PartPreview } from '@/lib/server/services/transfer/views'

export interface PartChoices {
  /** The ids of the parts that may replace what is here. */
  replace: string[]
  publish: boolean
}

interface ImportPartsProps {
  parts: PartPreview[]
  choices: PartChoices
  onChange(choices: PartChoices): void
}

const badges = {
  new: <Badge tone="success">New</Badge>,
  same: <Badge>Already here</Badge>,
  different: <Badge tone="warning">Different</Badge>,
}

export function ImportParts({ parts, choices, onChange }: ImportPartsProps): ReactNode {
  const { replace, publish } = choices
  const setReplacing = (id: string, isOn: boolean): void =>
    onChange({ publish, replace: isOn ? [...replace, id] : replace.filter((other) => other !== id) })
  const toPublish = parts.filter(
    ({ id, kind, status, isPublished }) =>
      kind === 'workflow' && (status === 'different' ? replace.includes(id) : !isPublished),
  )
  return (
    <section aria-label="Sub-workflows and modules" className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">Sub-workflows and modules</h3>
      <ul className="divide-y rounded-lg border">
        {parts.map(({ id, kind, name, status, detail, canReplace }) => {
          const Icon = kind === 'workflow' ? Workflow : Code
          return (
            <li key={id} className="grid grid-cols-1 gap-1.5 px-3 py-2">
              <div className="flex items-center gap-2">
                <Icon role="img" aria-label={kind} className="size-3.5 shrink-0 text-muted-foreground" />
                <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
                {badges[status]}
              </div>
              {canReplace ? (
                <Field inline label={`Replace the "${name}" that is here`} help={detail}>
                  <Checkbox
                    checked={replace.includes(id)}
                    onCheckedChange={(isOn) => setReplacing(id, isOn === true)}
                  />
                </Field>
              ) : (
                detail && <p className="text-xs text-muted-foreground">{detail}</p>
              )}
            </li>
          )
        })}
      </ul>
      {toPublish.length > 0 && (
        <Field
          inline
          label={
            toPublish.length === 1 ? `Publish "${toPublish[0]?.name}"` : `Publish ${toPublish.length} sub-workflows`
          }
          help="A workflow can call only what is published. Each goes live after those that it calls."
        >
          <Checkbox checked={publish} onCheckedChange={(isOn) => onChange({ replace, publish: isOn === true })} />
        </Field>
      )}
    </section>
  )
}
