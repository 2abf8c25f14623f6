// The rows of the data tree that are in view: those that are open, a page at a time.
import { childrenOf, type DataEntry } from '@/lib/expression/data-tree'

const PAGE = 30
/** At the top, these stay open however many steps there are. */
const OPEN_AT_FIRST = /^(item|input|vars)$/
const STEPS_OPEN_AT_FIRST = 3
const STEPS_AT_FIRST = 12

export interface TreeRow {
  /** Its entry's source, or for a row that shows more, that of the parent. */
  key: string
  level: number
  /** Absent in a row that shows more. */
  entry?: DataEntry
  /** Absent where it has no children. */
  isOpen?: boolean
}

export interface TreeState {
  open: ReadonlyMap<string, boolean>
  /** How often more was asked for, by the parent's key. */
  pages: ReadonlyMap<string, number>
}

export function treeRows(top: DataEntry[], { open, pages }: TreeState): TreeRow[] {
  const rows: TreeRow[] = []

  function addEntry(entry: DataEntry, level: number, isOpenAtFirst = false): void {
    const key = entry.source
    const [first] = childrenOf(entry)
    const isOpen = first && (open.get(key) ?? isOpenAtFirst)
    rows.push({ key, level, entry, isOpen })
    if (isOpen) addPage(childrenOf(entry), key, level + 1, PAGE, (child) => addEntry(child, level + 1))
  }

  function addPage(
    entries: Iterable<DataEntry>,
    key: string,
    level: number,
    size: number,
    add: (entry: DataEntry, place: number) => void,
  ): void {
    const shown = size + PAGE * (pages.get(key) ?? 0)
    let place = 0
    for (const entry of entries) {
      if (place === shown) return void rows.push({ key, level })
      add(entry, place++)
    }
  }

  const addRoot = (entry: DataEntry): void => addEntry(entry, 1, OPEN_AT_FIRST.test(entry.source))
  const isStep = ({ source }: DataEntry): boolean => source.startsWith('steps')
  const loop = top.slice(0, Math.max(0, top.findIndex(isStep)))
  loop.forEach(addRoot)
  addPage(top.filter(isStep), 'steps', 1, STEPS_AT_FIRST, (entry, place) =>
    addEntry(entry, 1, place < STEPS_OPEN_AT_FIRST),
  )
  top
    .slice(loop.length)
    .filter((entry) => !isStep(entry))
    .forEach(addRoot)
  return rows
}
