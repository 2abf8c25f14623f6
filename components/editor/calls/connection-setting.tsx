import { ArrowUpRight } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { useAbilities } from '@/components/shell/abilities'
import { Button } from '@/components/ui/button'
import { grantConnectionAction } from '@/lib/actions/connections'
import { useChange } from '@/lib/queries/use-change'
import { own } from '@/lib/value'
import type { UsableConnection } from '@/lib/workflow/catalog'
import { ChoiceSetting } from '../settings/controls'
import { textOf, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'

const PATH = ['connection']

interface ConnectionSettingProps {
  kind: UsableConnection['kind']
  /** For a node whose other settings hang on its connection. */
  onChoose?(name: string | undefined): void
}

/** A call over HTTP can do without one. */
export function ConnectionSetting({ kind, onChoose }: ConnectionSettingProps): ReactNode {
  const { value, set } = useSetting(PATH)
  const { connections } = useEditor((state) => state.catalog)
  const workflowKey = useEditor(({ summary }) => summary.key)
  const name = textOf(value)
  const can = useAbilities()
  const chosen = own(connections, name)
  const offered = Object.entries(connections)
    .filter(([, connection]) => connection.kind === kind)
    .sort(([, one], [, other]) => one.title.localeCompare(other.title))
  const isTitleShared = (title: string): boolean => offered.filter(([, other]) => other.title === title).length > 1
  const options = offered.map(([other, { title }]) => [other, isTitleShared(title) ? `${title} (${other})` : title])

  return (
    <div className="relative grid grid-cols-1 gap-2">
      <ChoiceSetting
        path={PATH}
        label="Connection"
        options={Object.fromEntries(kind === 'http' ? [['', 'None'], ...options] : options)}
        fallback=""
        help={chosen?.address ?? 'It holds the address and the credentials, outside the workflow.'}
        onChoose={(next) => (onChoose ?? set)(next || undefined)}
      />
      {chosen && !chosen.workflows.includes(workflowKey) && <GrantButton {...{ name, workflowKey }} />}
      {can.author && (
        <Link
          href={chosen ? `/connections/${name}` : '/connections'}
          target="_blank"
          prefetch={false}
          className="absolute top-0.5 right-0 flex items-center gap-0.5 rounded-sm text-xs font-medium text-link hover:underline"
        >
          {chosen ? 'Open' : 'Add one'}
          <ArrowUpRight aria-hidden className="size-3.5" />
        </Link>
      )}
    </div>
  )
}

function GrantButton({ name, workflowKey }: { name: string; workflowKey: string }): ReactNode {
  const grant = useChange(() => grantConnectionAction(name, workflowKey), {
    onError: ({ message }) => toast.error(message),
  })
  return (
    <Button size="sm" className="w-fit" loading={grant.isPending} onClick={() => grant.mutate()}>
      Grant it to this workflow
    </Button>
  )
}
