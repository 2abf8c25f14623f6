import { ArrowLeftRight, Equal } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { EmptyState } from '@/components/ui/empty-state'
import { ErrorState } from '@/components/ui/error-state'
import type { ModalProps } from '@/components/ui/modal'
import { Select } from '@/components/ui/select'
import { ListSkeleton } from '@/components/ui/skeleton'
import { useVersions } from '@/lib/queries/versions'
import { isEmptyDiff } from '@/lib/workflow/diff'
import { pictureOf } from '@/lib/workflow/diff/picture'
import { summarizeDiff } from '@/lib/workflow/diff/summary'
import { useEditor } from '../state/context'
import { ChangeList, type Chosen } from './change-list'
import { DiffGraph } from './diff-graph'
import { type Comparison, type Edition, useComparison } from './use-comparison'

/** By default, the live version against the draft. */
interface Sides {
  from?: Edition
  to?: Edition
}

export function CompareDialog({
  from,
  to,
  ...dialog
}: Sides & Pick<ModalProps, 'trigger' | 'open' | 'onOpenChange'>): ReactNode {
  return (
    <Dialog
      {...dialog}
      title="Compare versions"
      className="top-3 h-[calc(100dvh-1.5rem)] max-h-none max-w-[110rem] overflow-hidden sm:top-6 sm:h-[calc(100dvh-3rem)] sm:max-h-none sm:w-[calc(100vw-3rem)]"
      bodyClassName="flex flex-col overflow-hidden p-0 pt-1"
    >
      <Comparer from={from} to={to} />
    </Dialog>
  )
}

function Comparer(first: Sides): ReactNode {
  const liveVersion = useEditor(({ summary }) => summary.liveVersion)
  const [{ from, to }, setSides] = useState<Required<Sides>>({
    from: first.from ?? liveVersion ?? 'draft',
    to: first.to ?? 'draft',
  })
  const { comparison, error, retry } = useComparison(from, to)
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b px-5 pb-3">
        <div className="flex items-center gap-1.5 max-md:w-full">
          <EditionPicker label="Before" value={from} onChange={(next) => setSides({ from: next, to })} />
          <Button variant="ghost" iconOnly aria-label="Swap the two" onClick={() => setSides({ from: to, to: from })}>
            <ArrowLeftRight />
          </Button>
          <EditionPicker label="After" value={to} onChange={(next) => setSides({ from, to: next })} />
        </div>
        <p role="status" className="text-muted-foreground first-letter:uppercase">
          {comparison && summarizeDiff(comparison.diff)}
        </p>
      </div>
      {comparison && <DiffView key={`${from} ${to}`} comparison={comparison} />}
      {!comparison && (error ? <ErrorState description={error.message} onRetry={retry} /> : <ListSkeleton rows={4} />)}
    </>
  )
}

function EditionPicker({
  label,
  value,
  onChange,
}: {
  label: string
  value: Edition
  onChange(value: Edition): void
}): ReactNode {
  const { key, liveVersion } = useEditor((state) => state.summary)
  const versions = useVersions(key).data ?? []
  const notes = new Map(versions.map(({ version, note }) => [version, note?.split('\n')[0]?.slice(0, 60)]))
  // Versions count from 1 without gaps, so those past the first page need not be read to be offered.
  const latest = Math.max(versions[0]?.version ?? 0, liveVersion ?? 0, value === 'draft' ? 0 : value)
  return (
    <Select
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value === 'draft' ? 'draft' : Number(target.value))}
      className="flex-1 md:w-60 md:flex-none"
    >
      <option value="draft">Draft</option>
      {Array.from({ length: latest }, (_, index) => latest - index).map((version) => (
        <option key={version} value={version}>
          Version {version}
          {version === liveVersion && ' (live)'}
          {notes.get(version) && `: ${notes.get(version)}`}
        </option>
      ))}
    </Select>
  )
}

function DiffView({ comparison: { before, after, diff } }: { comparison: Comparison }): ReactNode {
  const picture = useMemo(() => pictureOf(before, after, diff), [before, after, diff])
  const [chosen, setChosen] = useState<Chosen | null>(null)
  return (
    <div className="flex min-h-0 flex-1 flex-col md:flex-row">
      <div className="min-w-0 max-md:h-2/5 max-md:shrink-0 max-md:border-b md:flex-1 md:border-r">
        <DiffGraph label="Graph of changes" picture={picture} chosen={chosen} onChoose={setChosen} />
      </div>
      <section
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it may hold no control, and must still scroll by keyboard
        tabIndex={0}
        aria-label="Changes"
        className="min-h-0 overflow-y-auto bg-background focus-visible:-outline-offset-2 max-md:flex-1 md:w-2/5 md:max-w-xl"
      >
        {isEmptyDiff(diff) ? (
          <EmptyState
            icon={Equal}
            heading="h3"
            title="These two work alike"
            description="Positions, notes, pins and defaults that are written out do not count as changes."
          />
        ) : (
          <ChangeList diff={diff} chosen={chosen} onChoose={setChosen} />
        )}
      </section>
    </div>
  )
}
