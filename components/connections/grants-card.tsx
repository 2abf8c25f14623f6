import { Plus, Workflow, X } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { type Choice, Picker } from '@/components/editor/picker'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { grantConnectionAction, revokeConnectionAction } from '@/lib/actions/connections'
import { useGrantableWorkflows } from '@/lib/queries/connections'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionView } from '@/lib/server/services/connections/views'

export function GrantsCard({ connection }: { connection: ConnectionView }): ReactNode {
  const { name, workflows: granted, usedBy, canManage } = connection
  const workflows = useGrantableWorkflows().data
  const grant = useChange((key: string) => grantConnectionAction(name, key), {
    onError: ({ message }) => toast.error(message),
  })
  const names = new Map(workflows?.map(({ key, name }) => [key, name]))
  const listed = [...new Set([...granted, ...usedBy.map(({ workflow }) => workflow)])]

  const choices = (): Choice[] =>
    (workflows ?? [])
      .filter(({ key, state }) => state !== 'archived' && !granted.includes(key))
      .map(({ key, name }) => ({ group: 'Workflows', label: name, keywords: key, pick: () => grant.mutate(key) }))
  const picker = canManage && (
    <Picker label="Workflows" placeholder="Search workflows" choices={choices}>
      <Button size="sm" disabled={!workflows} loading={grant.isPending}>
        <Plus />
        Grant
      </Button>
    </Picker>
  )
  return (
    <Card>
      <CardHeader title="Workflows" actions={picker} />
      {listed.length > 0 ? (
        <ul aria-label="Workflows" className="divide-y">
          {listed.map((key) => (
            <WorkflowRow key={key} connection={connection} workflow={key} label={names.get(key) ?? key} />
          ))}
        </ul>
      ) : (
        <p className="px-4 py-3 text-muted-foreground">A workflow can use this connection only once it is granted.</p>
      )}
    </Card>
  )
}

interface WorkflowRowProps {
  connection: ConnectionView
  workflow: string
  label: string
}

function WorkflowRow({
  connection: { name, workflows, usedBy, canManage },
  workflow,
  label,
}: WorkflowRowProps): ReactNode {
  const revoke = useChange(() => revokeConnectionAction(name, workflow))
  const isGranted = workflows.includes(workflow)
  const use = usedBy.find((user) => user.workflow === workflow)
  const trigger = (
    <Button variant="ghost" size="sm" iconOnly aria-label={`Take it back from ${label}`} className="-mr-2">
      <X />
    </Button>
  )
  return (
    <li className="flex min-h-11 items-center gap-2 px-4 py-1.5">
      <Workflow aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
      <Link
        href={`/workflows/${workflow}`}
        prefetch={false}
        className="mr-auto truncate rounded-sm font-medium text-link hover:underline"
      >
        {label}
      </Link>
      {use?.isDirect && !isGranted ? (
        <Badge tone="danger">In use, not granted</Badge>
      ) : (
        use && <Badge>{use.isDirect ? 'In use' : 'Via a sub-workflow'}</Badge>
      )}
      {canManage && isGranted && (
        <ConfirmDialog
          trigger={trigger}
          title={`Take it back from "${label}"?`}
          description="Its calls through this connection fail from now on, also in requests that are under way."
          confirmLabel="Take it back"
          variant="danger"
          onConfirm={() => revoke.mutateAsync()}
        />
      )}
    </li>
  )
}
