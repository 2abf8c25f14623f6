import { ChevronsUpDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { toast } from 'sonner'
import { MethodTag } from '@/components/connections/operations/method-tag'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { useFieldControl } from '@/components/ui/field'
import { type Operation, type OperationSummary, operationKey, wordsOf, wordsSought } from '@/lib/nodes/call/operation'
import { withOperation, withoutOperation } from '@/lib/nodes/call/retarget'
import { fetchOperation, useAllOperations } from '@/lib/queries/operations'
import { type Choice, Picker } from '../picker'
import { SettingField } from '../settings/controls'
import { textOf, useSetting } from '../settings/scope'
import { useSession } from '../state/context'
import { useReconfigure } from './use-reconfigure'

const PATH = ['operation']

export function OperationSetting({ connection, operation }: { connection: string; operation?: Operation }): ReactNode {
  const session = useSession()
  const reconfigure = useReconfigure()
  const id = textOf(useSetting(PATH).value)
  const offered = useAllOperations(connection)

  async function choose(summary: OperationSummary): Promise<void> {
    const chosen = await fetchOperation(connection, summary.id)
    session.operations.learn(operationKey(connection, chosen.id), chosen)
    reconfigure((config) => withOperation(config, chosen))
    session.check()
  }

  function choices(search: string): Choice[] {
    const sought = wordsSought(search)
    const found = (offered.data ?? []).filter((summary) => sought.every((word) => wordsOf(summary).includes(word)))
    const listed = found.toSorted(byGroup).map((summary) => ({
      group: summary.group ?? 'Operations',
      label: summary.summary || summary.id,
      below: summary.isDeprecated ? `${summary.path} (deprecated)` : summary.path,
      keywords: search,
      icon: <MethodTag method={summary.method} className="w-11" />,
      pick: () => void choose(summary).catch((error: Error) => toast.error(error.message)),
    }))
    const none = {
      group: 'Without an operation',
      label: 'Write a method and a URL',
      pick: () => reconfigure(withoutOperation),
    }
    return id ? [...listed, none] : listed
  }

  return (
    <div className="grid grid-cols-1 gap-1.5">
      <SettingField path={PATH} label="Operation" error={offered.error?.message}>
        <Picker
          label="Operations"
          placeholder="Search operations"
          className="w-96"
          isLoading={offered.isPending}
          choices={choices}
        >
          <ChosenButton>
            {operation?.summary || id || <span className="text-muted-foreground">Choose…</span>}
          </ChosenButton>
        </Picker>
      </SettingField>
      {operation && (
        <div className="wrap-anywhere grid gap-1 text-xs text-muted-foreground">
          <p>
            <MethodTag method={operation.method} /> <code>{operation.path}</code>{' '}
            {operation.isDeprecated && <Badge tone="warning">Deprecated</Badge>}
          </p>
          {operation.description && <p>{operation.description}</p>}
        </div>
      )}
    </div>
  )
}

function byGroup(one: OperationSummary, other: OperationSummary): number {
  return (one.group ?? '').localeCompare(other.group ?? '') || one.path.localeCompare(other.path)
}

function ChosenButton({ children, ...props }: ComponentProps<'button'>): ReactNode {
  return (
    <Button className="w-full justify-between px-2.5 font-normal" {...useFieldControl()} {...props}>
      <span className="truncate">{children}</span>
      <ChevronsUpDown className="text-muted-foreground" />
    </Button>
  )
}
