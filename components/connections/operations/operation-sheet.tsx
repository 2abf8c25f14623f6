import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Loaded } from '@/components/ui/loaded'
import { Sheet } from '@/components/ui/sheet'
import type { Member, OperationSummary, ValueType } from '@/lib/nodes/call/operation'
import { useOperation } from '@/lib/queries/operations'
import { MethodTag } from './method-tag'

interface OperationSheetProps {
  connection: string
  summary: OperationSummary
  onClose(): void
}

export function OperationSheet({ connection, summary, onClose }: OperationSheetProps): ReactNode {
  const { id, method, path } = summary
  const query = useOperation(connection, id)
  const route = (
    <>
      <MethodTag method={method} /> <code className="text-xs">{path}</code>
    </>
  )
  return (
    <Sheet open onOpenChange={onClose} title={summary.summary || id} description={route}>
      <Loaded query={query}>
        {({ description, parameters, body, reply, accept }) => (
          <div className="wrap-anywhere grid grid-cols-1 gap-5">
            <div className="grid gap-1">
              {description && <p>{description}</p>}
              <p className="flex items-center gap-1 text-xs text-muted-foreground">
                <span className="shrink-0">Its id is</span>
                <code className="text-foreground">{id}</code>
                <CopyButton value={id} label="Copy id" />
              </p>
            </div>
            {parameters.length > 0 && <Part title="Parameters" members={parameters} />}
            {body && <Part title="Body" detail={detailOf(body, body.mediaType)} members={fieldsOf(body)} />}
            {reply && <Part title="Reply" detail={detailOf(reply, accept)} members={fieldsOf(reply)} />}
          </div>
        )}
      </Loaded>
    </Sheet>
  )
}

function fieldsOf({ fields, item }: ValueType): Member[] {
  return fields ?? item?.fields ?? []
}

function nameOfType({ type, item }: ValueType): string {
  return item ? `list of ${nameOfType(item)}` : type === 'boolean' ? 'yes or no' : type
}

function detailOf(type: ValueType, more: string | false | undefined): string {
  return [nameOfType(type), more].filter(Boolean).join(' · ')
}

function Part({
  title,
  detail,
  members,
}: {
  title: string
  detail?: string
  members: (Member & { in?: string })[]
}): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">
        {title} <span className="text-xs font-normal text-muted-foreground">{detail}</span>
      </h3>
      <ul className="divide-y rounded-lg border text-xs empty:hidden">
        {members.map((member) => (
          <li key={`${member.in} ${member.name}`} className="grid gap-0.5 px-3 py-2">
            <div className="flex justify-between gap-3">
              <code className="font-medium">{member.name}</code>
              <span className="shrink-0 text-muted-foreground">
                {detailOf(member, member.in)}
                {member.required && ' · required'}
              </span>
            </div>
            {member.description && <p className="text-muted-foreground">{member.description}</p>}
          </li>
        ))}
      </ul>
    </section>
  )
}
