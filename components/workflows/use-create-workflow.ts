import type { UseMutationResult } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useTransition } from 'react'
import { createWorkflowAction } from '@/lib/actions/workflows'
import { useChange } from '@/lib/queries/use-change'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'

export type NewWorkflow = Parameters<typeof createWorkflowAction>[0]

/** Makes a workflow and opens it in the editor. `isBusy` lasts until the editor is there. */
export function useCreateWorkflow<Input>(describe: (input: Input) => NewWorkflow): {
  change: UseMutationResult<WorkflowSummary, Error, Input>
  isBusy: boolean
} {
  const router = useRouter()
  const [isOpening, startOpening] = useTransition()
  const change = useChange((input: Input) => createWorkflowAction(describe(input)), {
    onSuccess: ({ key }) => startOpening(() => router.push(`/workflows/${key}`)),
  })
  return { change, isBusy: change.isPending || isOpening }
}
