import { useMemo } from 'react'
import { type DataEntry, topEntries } from '@/lib/expression/data-tree'
import { useSettledFile } from '../panel/use-settled-file'
import { forScript, useData } from './data-context'

/** The top of the tree of data, as a setting sees it. */
export function useEntries({ seesIteration, isScript }: { seesIteration?: boolean; isScript?: boolean }): DataEntry[] {
  const { roots } = useData(seesIteration)
  const { nodes } = useSettledFile('any')
  const trigger = useMemo(() => nodes.find(({ kind }) => kind === 'trigger')?.id, [nodes])
  return useMemo(() => topEntries(isScript ? forScript(roots) : roots, trigger), [roots, isScript, trigger])
}
