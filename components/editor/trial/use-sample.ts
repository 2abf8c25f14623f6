import { useMemo } from 'react'
import type { StepData } from '@/lib/engine'
import { factsAsJson } from '@/lib/nodes/request-facts'
import { TRIAL_CALLBACK_URL } from '@/lib/trial/rehearse'
import { pieceTogether } from '@/lib/trial/sample'
import type { JsonObject } from '@/lib/value'
import type { WorkflowFile } from '@/lib/workflow/file'
import { Graph } from '@/lib/workflow/graph'
import { keyOf } from '@/lib/workflow/keys'
import { useEditor, useSession } from '../state/context'
import { useTrialState } from './context'
import { pictureOf } from './picture'
import type { TrialState } from './trial'

/** What a node's expressions would see. A root that is not available there is left out. */
export interface Sample {
  /** `run`: a test reached the node with just this. `pieced`: from pins, other steps of a test, and made-up examples. */
  origin: 'run' | 'pieced'
  data: StepData & { request: JsonObject; callbacks: JsonObject }
  /** The clock, in epoch milliseconds. */
  now: number
}

/** With no node, it is what the workflow's own settings see. */
export function useSample(node: string | undefined, { seesIteration }: { seesIteration?: boolean } = {}): Sample {
  const session = useSession()
  const state = useTrialState((whole) => whole)
  const report = useEditor((editor) => editor.report)
  // biome-ignore lint/correctness/useExhaustiveDependencies: the report follows the draft a moment later, so typing never waits for this
  return useMemo(
    () => sampleAt(session.file, state, node, seesIteration),
    [session, report, state, node, seesIteration],
  )
}

const graphs = new WeakMap<WorkflowFile, Graph>()

export function sampleAt(
  file: WorkflowFile,
  state: TrialState,
  node: string | undefined,
  seesIteration = false,
): Sample {
  const { recording, run, isStarted } = state
  const { visits } = pictureOf(state)
  const urls = file.nodes.filter(({ kind }) => kind === 'callback').map(({ id }) => [id, TRIAL_CALLBACK_URL])
  const facts = { request: factsAsJson(recording.facts), callbacks: Object.fromEntries(urls) }

  const visit = node === undefined || seesIteration ? undefined : visits.get(keyOf(node))
  if (visit?.shown.saw && visit.run === run) {
    return { origin: 'run', data: { ...visit.shown.saw, ...facts }, now: visit.shown.startedAt }
  }
  const graph = graphs.get(file) ?? new Graph(file)
  graphs.set(file, graph)
  const now = run?.now ?? Date.parse(recording.facts.startedAt)
  const steps = new Map([...visits.values()].map(({ shown }) => [shown.node, shown]))
  const input = isStarted ? recording.input : undefined
  const data = pieceTogether({ file, graph, node, seesIteration, now }, { input, steps })
  return { origin: 'pieced', data: { ...data, ...facts }, now }
}
