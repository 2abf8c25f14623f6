import { Braces } from 'lucide-react'
import type { ReactNode } from 'react'
import { searchData } from '@/lib/expression/data-tree'
import { Picker } from '../picker'
import { IconButton } from '../settings/list'
import { describeValue } from './shape-look'
import { useEntries } from './use-entries'

const MOST_LISTED = 200

interface InsertButtonProps {
  onInsert(reference: string): void
  isScript?: boolean
  seesIteration?: boolean
  className?: string
}

/** The data as a searchable list, for where the data pane is not in view. */
export function InsertButton({ onInsert, className, ...reader }: InsertButtonProps): ReactNode {
  const entries = useEntries(reader)
  return (
    <Picker
      label="Data"
      placeholder="Search the data at this node"
      choices={(search) =>
        searchData(entries, search, MOST_LISTED).map(({ source, group, shape }) => ({
          group,
          label: source,
          detail: shape.label === group ? describeValue(shape) : (shape.label ?? describeValue(shape)),
          mono: true,
          pick: () => onInsert(source),
        }))
      }
    >
      <IconButton icon={Braces} label="Insert data" className={className} />
    </Picker>
  )
}
