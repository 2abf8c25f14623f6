import { useMemo } from 'react'
import { useVersion } from '@/lib/queries/versions'
import { diffWorkflows, type WorkflowDiff } from '@/lib/workflow/diff'
import { asIfFrozen } from '@/lib/workflow/diff/draft'
import type { WorkflowFile } from '@/lib/workflow/file'
import { useEditor, useFile } from '../state/context'

/** The draft as it is in this tab, or the number of a version. */
export type Edition = 'draft' | number

export interface Comparison {
  before: WorkflowFile
  after: WorkflowFile
  diff: WorkflowDiff
}

export function useComparison(
  from: Edition,
  to: Edition,
): { comparison?: Comparison; error: Error | null; retry(): void } {
  const file = useFile()
  const catalog = useEditor((state) => state.catalog)
  const earlier = useVersion(file.key, from === 'draft' ? null : from)
  const later = useVersion(file.key, to === 'draft' ? null : to)
  const hasDraft = from === 'draft' || to === 'draft'
  const draft = useMemo(() => (hasDraft ? asIfFrozen(file, catalog) : undefined), [hasDraft, file, catalog])
  const [before, after] = [from === 'draft' ? draft : earlier.data, to === 'draft' ? draft : later.data]
  const comparison = useMemo(
    () => before && after && { before: before.file, after: after.file, diff: diffWorkflows(before, after) },
    [before, after],
  )
  const failed = [earlier, later].filter(({ isError }) => isError)
  return {
    comparison,
    error: failed[0]?.error ?? null,
    retry: () => void Promise.all(failed.map(({ refetch }) => refetch())),
  }
}
