// What the settings in the panel can read: its shape, with the sample laid over it.
import { createContext, type ReactNode, useContext, useMemo } from 'react'
import { Available, availableAtAdmission } from '@/lib/checks/available'
import type { PreviewData } from '@/lib/expression/preview'
import type { Shape } from '@/lib/expression/shape'
import { kindOf } from '@/lib/nodes/registry'
import type { JsonObject } from '@/lib/value'
import type { WorkflowNode } from '@/lib/workflow/file'
import { useSettledFile } from '../panel/use-settled-file'
import { useEditor, useSession } from '../state/context'
import { type Sample, useSample } from '../trial/use-sample'

const DataContext = createContext<{ atStart: PreviewData; afterIteration: PreviewData } | null>(null)

export function useData(seesIteration = false): PreviewData {
  const data = useContext(DataContext)
  if (!data) throw new Error('An expression belongs inside a panel')
  return seesIteration ? data.afterIteration : data.atStart
}

function withSample(roots: Shape, { data, now, origin }: Sample): PreviewData {
  return { roots: { ...roots, sample: { ...data } as JsonObject }, now, isFromRun: origin === 'run' }
}

export function NodeData({ index, children }: { index: number; children: ReactNode }): ReactNode {
  const session = useSession()
  const file = useSettledFile(index)
  const { id, kind } = file.nodes[index] as WorkflowNode
  const isLoop = kindOf(kind)?.container === 'loop'
  // A loop's own settings shape its `item`, so it catches up whenever the checks have.
  const checked = useEditor(({ report }) => isLoop && report)
  const catalog = useEditor((state) => state.catalog)
  const shapes = useMemo(() => {
    const available = new Available(checked ? session.file : file, catalog)
    const atStart = available.at({ node: id })
    return { atStart, afterIteration: checked ? available.at({ node: id, seesIteration: true }) : atStart }
  }, [session, file, id, checked, catalog])

  const first = useSample(id)
  const later = useSample(isLoop ? id : undefined, { seesIteration: true })
  const data = useMemo(
    () => ({
      atStart: withSample(shapes.atStart, first),
      afterIteration: withSample(shapes.afterIteration, isLoop ? later : first),
    }),
    [shapes, first, later, isLoop],
  )
  return <DataContext value={data}>{children}</DataContext>
}

export function AdmissionData({ children }: { children: ReactNode }): ReactNode {
  const nodes = useEditor(({ history }) => history.present.file.nodes)
  const sample = useSample(undefined)
  const data = useMemo(() => {
    const atStart = withSample(availableAtAdmission({ nodes }), sample)
    return { atStart, afterIteration: atStart }
  }, [nodes, sample])
  return <DataContext value={data}>{children}</DataContext>
}

/** A clean-up may read any step that the request has come to. */
export function CleanUpData({ children }: { children: ReactNode }): ReactNode {
  const file = useSettledFile('any')
  const sample = useSample(undefined)
  const catalog = useEditor((state) => state.catalog)
  const data = useMemo(() => {
    const atStart = withSample(new Available(file, catalog).at({ node: '' }), sample)
    return { atStart, afterIteration: atStart }
  }, [file, sample, catalog])
  return <DataContext value={data}>{children}</DataContext>
}

export function GivenData({ data, children }: { data: PreviewData; children: ReactNode }): ReactNode {
  const both = useMemo(() => ({ atStart: data, afterIteration: data }), [data])
  return <DataContext value={both}>{children}</DataContext>
}

/** A script is given neither the request's facts nor the callback URLs. */
export function forScript(roots: Shape): Shape {
  const fields = [...(roots.fields ?? [])].filter(([root]) => root !== 'request' && root !== 'callbacks')
  return { ...roots, fields: new Map(fields) }
}
