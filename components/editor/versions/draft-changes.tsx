import { GitCompareArrows } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { summarizeDiff } from '@/lib/workflow/diff/summary'
import { useEditor } from '../state/context'
import { CompareDialog } from './compare-dialog'
import { useComparison } from './use-comparison'

/** One line on how the draft differs from the live version, if there is one. */
export function DraftChanges(): ReactNode {
  const liveVersion = useEditor(({ summary }) => summary.liveVersion)
  return liveVersion !== null && <ChangesSince version={liveVersion} />
}

function ChangesSince({ version }: { version: number }): ReactNode {
  const { comparison, error } = useComparison(version, 'draft')
  const pending = error ? 'the changes could not be read' : 'comparing…'
  const trigger = (
    <Button size="sm">
      <GitCompareArrows />
      Compare
    </Button>
  )
  return (
    <div className="flex items-center gap-3 rounded-lg border py-1.5 pr-1.5 pl-3">
      <p className="min-w-0 flex-1">
        <span className="font-medium">Since version {version}:</span>{' '}
        {comparison ? summarizeDiff(comparison.diff) : pending}
      </p>
      <CompareDialog trigger={trigger} />
    </div>
  )
}
