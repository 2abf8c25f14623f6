// What the grid says about its rows and cells.
import { useMemo } from 'react'
import type { Table } from '@/lib/nodes/table/config'
import { causeOfDeath, deadRowsOf } from '@/lib/nodes/table/dead-rows'
import type { Place } from '@/lib/nodes/table/edits'
import { rulesOf } from '@/lib/nodes/table/rules'

export interface Marks {
  wrong: Place[]
  dead: Place[]
  /** Without a column, that of the row as a whole. */
  errorAt(row: number, column?: number): string | undefined
  warningAt(row: number): string | undefined
}

export function useMarks(table: Table): Marks {
  return useMemo(() => {
    const { problems } = rulesOf(table)
    const { dead } = deadRowsOf(table)
    const errors = new Map(problems.map(({ row, column, message }) => [`${row} ${column}`, message]))
    const deadByRow = new Map(dead.map((each) => [each.row, each]))
    const toPlace = ({ row, column = 0 }: { row: number; column?: number }): Place => ({ row, column })
    return {
      wrong: problems.map(toPlace),
      dead: dead.map(toPlace),
      errorAt: (row, column) => errors.get(`${row} ${column}`),
      warningAt: (row) => {
        const found = deadByRow.get(row)
        return found && `Row ${row + 1} can never match: ${causeOfDeath(found, table)}`
      },
    }
  }, [table])
}
