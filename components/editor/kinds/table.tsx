import { Maximize2 } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'
import { Button } from '@/components/ui/button'
import { counted } from '@/lib/counted'
import { tableAsWritten } from '@/lib/nodes/table/config'
import type { Place } from '@/lib/nodes/table/edits'
import type { JsonObject } from '@/lib/value'
import { FindingIcon } from '../problems'
import { ChoiceSetting } from '../settings/controls'
import { Items } from '../settings/list'
import { listOf, useScope } from '../settings/scope'
import { useEditor } from '../state/context'
import { ColumnList } from '../table/columns'
import { useSampleMatch, useTable } from '../table/use-table'
import type { KindView } from './view'

const TableDialog = lazy(async () => ({ default: (await import('../table/table-dialog')).TableDialog }))

const modes = { first: 'Take the first that matches', all: 'Take all that match' }
const FINDINGS_SHOWN = 3

export const table: KindView = {
  group: 'Data',
  summary: (config) => {
    const { inputs, outputs } = tableAsWritten({ ...config, rows: [] })
    const [from, to] = [inputs.map(({ label }) => label), outputs.map(({ name }) => name)]
    return `${counted(listOf(config.rows).length, 'row')}: ${from.join(', ')} → ${to.join(', ')}`
  },
  Form: TableForm,
}

function placeOf(setting: string | undefined): Place | undefined {
  const [key, row = 0, column = 0] = setting?.split('.') ?? []
  return key === 'rows' ? { row: Number(row), column: Number(column) } : undefined
}

function TableForm({ config }: { config: JsonObject }): ReactNode {
  const editing = useTable(config)
  const sample = useSampleMatch(editing.table)
  const [openAt, setOpenAt] = useState<Place>()
  const findings = useScope().findings.filter(({ setting }) => setting?.startsWith('rows.'))

  const sought = useEditor((state) => state.sought)
  useEffect(() => {
    const place = placeOf(sought?.setting)
    if (place) setOpenAt(place)
  }, [sought])

  const openButton = (
    <Button onClick={() => setOpenAt({ row: 0, column: 0 })}>
      <Maximize2 />
      Edit {counted(editing.table.rows.length, 'row')}
    </Button>
  )
  return (
    <>
      <Items path={['rows']} title="Rows" help={sample.summary} adder={openButton}>
        {findings.slice(0, FINDINGS_SHOWN).map(({ setting, message, isWarning }) => (
          <button
            key={message}
            type="button"
            className="wrap-anywhere flex gap-1.5 rounded-sm text-left text-xs hover:underline"
            onClick={() => setOpenAt(placeOf(setting))}
          >
            <FindingIcon isWarning={isWarning} className="mt-px" />
            {message.replace(/^In ".*?", row/, 'Row')}
          </button>
        ))}
      </Items>
      <ChoiceSetting
        path={['mode']}
        label="If several rows match"
        help={config.mode === 'all' ? 'Each result is a list, which may be empty.' : 'If none matches, the step fails.'}
        options={modes}
        fallback="first"
      />
      <ColumnList side="inputs" editing={editing} />
      <ColumnList side="outputs" editing={editing} />
      {openAt && (
        <Suspense>
          <TableDialog editing={editing} sample={sample} start={openAt} onClose={() => setOpenAt(undefined)} />
        </Suspense>
      )}
    </>
  )
}
