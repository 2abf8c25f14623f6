import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { runErrandAction } from '../actions/trials'
import { limits } from '../limits'
import type { Work } from '../nodes/work'
import type { Page } from '../server/services/paging'
import type {
  RecordingView,
  ReplayReport,
  ScenarioResult,
  ScenarioSummary,
  ScenarioView,
} from '../server/services/trials/views'
import type { RecordedResult } from '../trial/recording'
import { formatBytes, parseJson, writeJson } from '../value'
import { type FrozenWorkflow, Plan } from '../workflow/plan'
import { CallError, getJson, REPLY_DEPTH, unwrap } from './client'

export async function runErrand(work: Work, timeoutMs: number): Promise<RecordedResult> {
  const result = await unwrap(runErrandAction(asActionText({ work, timeoutMs })))
  return parseJson(result, REPLY_DEPTH) as RecordedResult
}

/** Next drops a very large action with no reason given, which would look like an outage. */
export function asActionText(content: unknown): string {
  const text = writeJson(content)
  const most = limits.valueBytes.default / 2
  if (new Blob([text]).size <= most) return text
  throw new CallError({
    code: 'too_large',
    message: `A test can send at most ${formatBytes(most)} to the server at once.`,
  })
}

/** A version never changes, so its plan is fetched once. */
const plans = new Map<string, Plan>()

export async function fetchPlan(key: string, version: number): Promise<Plan> {
  const known = plans.get(`${key}@${version}`)
  if (known) return known
  const frozen = await getJson<FrozenWorkflow>(`/workflows/${key}/frozen`, { version })
  const called = new Map<string, Plan>()
  for (const [child, pinned] of Object.entries(frozen.calls)) called.set(child, await fetchPlan(child, pinned.version))
  const plan = new Plan(frozen, version, called)
  plans.set(plan.label, plan)
  return plan
}

export function fetchRecording(request: string): Promise<RecordingView> {
  return getJson(`/requests/${request}/recording`)
}

export function fetchScenario(key: string, id: string): Promise<ScenarioView> {
  return getJson(`/workflows/${key}/scenarios/${id}`)
}

export function useScenarios(key: string): UseQueryResult<ScenarioSummary[]> {
  const path = `/workflows/${key}/scenarios`
  return useQuery({
    queryKey: [path],
    queryFn: async ({ signal }) => (await getJson<Page<ScenarioSummary>>(path, {}, signal)).items,
  })
}

/** These run on the saved draft, so `save` comes first. They are costly, and are worked out once for each look. */
const ONCE = { gcTime: 0, staleTime: Infinity, retry: false } as const

export function useScenarioResults(
  key: string,
  save: () => Promise<unknown>,
  enabled = true,
): UseQueryResult<ScenarioResult[]> {
  return useQuery({
    ...ONCE,
    enabled,
    // Another key while it is off, so that what it found is dropped.
    queryKey: ['scenario results', key, enabled],
    queryFn: async ({ signal }) => {
      await save()
      return (await getJson<Page<ScenarioResult>>(`/workflows/${key}/scenarios/results`, {}, signal)).items
    },
  })
}

export function useReplay(key: string, save: () => Promise<unknown>): UseQueryResult<ReplayReport> {
  return useQuery({
    ...ONCE,
    queryKey: ['replay', key],
    meta: { isFinal: true },
    queryFn: async ({ signal }) => {
      await save()
      return getJson<ReplayReport>(`/workflows/${key}/replay`, {}, signal)
    },
  })
}
