'use client'

import { Workflow } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { type NewWorkflow, useCreateWorkflow } from './use-create-workflow'

const EXAMPLE: NewWorkflow = { name: 'Purchase request', example: 'purchase-request' }
const BLANK: NewWorkflow = { name: 'Untitled workflow' }

const stages = [
  { title: 'Draw', text: 'Join a form, decisions, approvals and calls to other systems on a canvas.' },
  { title: 'Publish', text: 'Freeze it as a version. People start requests from its form, and scripts from the API.' },
  { title: 'Follow', text: 'Watch each request move step by step, and unblock it if a step fails.' },
]

/** The first thing that a new user sees. */
export function FirstWorkflow(): ReactNode {
  const { change, isBusy } = useCreateWorkflow((workflow: NewWorkflow) => workflow)
  const offer = (workflow: NewWorkflow, label: string, variant: 'primary' | 'secondary'): ReactNode => (
    <Button
      variant={variant}
      disabled={isBusy}
      loading={isBusy && change.variables === workflow}
      onClick={() => change.mutate(workflow)}
    >
      {label}
    </Button>
  )
  return (
    <>
      <EmptyState
        icon={Workflow}
        tone="info"
        title="Create your first workflow"
        description="The example is a purchase request that you can publish and walk through by yourself."
        className="py-16"
        action={
          <>
            {offer(EXAMPLE, 'Open the example', 'primary')}
            <Button asChild>
              <Link href="/examples">See all examples</Link>
            </Button>
            {offer(BLANK, 'Start from scratch', 'secondary')}
          </>
        }
      />
      {change.error && (
        <Callout tone="danger" className="mx-4 mb-4">
          {change.error.message}
        </Callout>
      )}
      <ol className="grid border-t max-sm:divide-y sm:grid-cols-3 sm:divide-x">
        {stages.map(({ title, text }, index) => (
          <li key={title} className="grid grid-cols-[auto_1fr] content-start gap-x-2.5 gap-y-0.5 p-5">
            <span className="grid size-5 place-items-center rounded-full bg-accent text-xs font-medium">
              {index + 1}
            </span>
            <span className="font-medium">{title}</span>
            <span className="col-start-2 text-muted-foreground">{text}</span>
          </li>
        ))}
      </ol>
    </>
  )
}
