import { FlaskConical, PencilRuler } from 'lucide-react'
import { memo, type ReactNode, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import { toast } from 'sonner'
import { SearchInput } from '@/components/ui/search-input'
import { searchData } from '@/lib/expression/data-tree'
import { useData } from './data-context'
import { DataTree } from './data-tree'
import { useCurrentTarget } from './insert-target'
import { useEntries } from './use-entries'

const MOST_FOUND = 200

/** What the node can read. `showSettings` brings them into view, where the panes are tabs. */
export const DataPane = memo(function DataPane({ showSettings }: { showSettings(): void }): ReactNode {
  const target = useCurrentTarget()
  const { isFromRun } = useData(target?.seesIteration)
  const top = useEntries(target ?? {})
  const [search, setSearch] = useState('')
  const entries = useMemo(() => (search ? searchData(top, search, MOST_FOUND) : top), [top, search])
  const OriginIcon = isFromRun ? FlaskConical : PencilRuler

  function pick(reference: string): void {
    if (!target) {
      toast.info('This node has no setting that takes data', { id: 'no-target' })
      return
    }
    flushSync(showSettings)
    target.insert(reference)
  }

  return (
    <>
      <div className="grid shrink-0 gap-2 px-3 pt-3 pb-2">
        <SearchInput
          label="Search the data"
          placeholder="Search fields"
          value={search}
          onSearch={(words) => setSearch(words.trim())}
        />
        <p className="flex gap-1.5 text-xs text-muted-foreground">
          <OriginIcon aria-hidden className="mt-px size-3.5 shrink-0" />
          {isFromRun ? 'Values are from the test run.' : 'Examples and pins, not the data of a run.'}
        </p>
      </div>
      {entries.length > 0 ? (
        <DataTree key={search} entries={entries} isFlat={search !== ''} onPick={pick} />
      ) : (
        <p className="flex-1 p-6 text-center text-muted-foreground">No field matches.</p>
      )}
      {target && (
        <p className="shrink-0 truncate border-t px-3 py-2 text-xs text-muted-foreground">
          Drag a field, or click to insert it into <span className="font-medium text-foreground">{target.label}</span>
        </p>
      )}
    </>
  )
})
