'use client'

import { Building2 } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ProgressBar } from '@/components/progress/progress-bar'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card } from '@/components/ui/card'
import { RowIcon } from '@/components/ui/rows'
import { loadDemoAction } from '@/lib/actions/demo'
import { useDemo } from '@/lib/queries/demo'
import { useChange } from '@/lib/queries/use-change'
import type { DemoStatus } from '@/lib/server/services/demo/views'

const sights = [
  { label: 'Inbox', href: '/inbox' },
  { label: 'Blocked', href: '/blocked' },
  { label: 'Reports', href: '/reports' },
]

export function DemoCard({ initial }: { initial: DemoStatus }): ReactNode {
  const load = useChange(() => loadDemoAction(), {
    onSuccess: () => toast.success('The demo company is loaded. You have tasks in your inbox.'),
  })
  const { state, progress } = useDemo(initial, load.isPending)
  return (
    <Card className="grid gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <RowIcon icon={Building2} className="max-sm:hidden" />
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-medium">See it with a demo company</h2>
          <p className="text-muted-foreground">
            {state === 'loaded'
              ? 'You have tasks to answer, blocked steps to retry and outcomes to look at.'
              : 'Twelve sample people run the examples for real, apart from your own work. You can remove it all again.'}
          </p>
        </div>
        {state === 'loaded' ? (
          <div className="flex flex-wrap gap-2">
            {sights.map(({ label, href }) => (
              <Button key={href} asChild>
                <Link href={href}>{label}</Link>
              </Button>
            ))}
          </div>
        ) : (
          <Button
            loading={load.isPending || state === 'loading'}
            disabled={state === 'removing'}
            onClick={() => load.mutate()}
          >
            Load demo company
          </Button>
        )}
      </div>
      {progress && (
        <div className="flex items-center gap-3 text-xs text-muted-foreground">
          <ProgressBar label="Progress of the demo company" value={progress.percent} max={100} status="running" />
          <span role="status" className="w-36 shrink-0 truncate text-right">
            {progress.message}…
          </span>
        </div>
      )}
      {load.error && <Callout tone="danger">{load.error.message}</Callout>}
    </Card>
  )
}
