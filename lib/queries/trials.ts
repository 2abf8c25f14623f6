import { type UseQueryResult, useQuery } from '@tanstack/react-query'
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
import { formatBytes, writeJson } from '../value'
import { type FrozenWorkflow, Plan } from '../workflow/plan'
import { CallError, getJson, hasCode, postJson } from './client'

export function runErrand(work: Work, timeoutMs: number, signal?: AbortSignal): Promise<RecordedResult> {
  return postJson('/test-errands', { work, timeoutMs }, signal)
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

/** Null if the viewer may not read it, or one that it calls. */
export async function fetchPlan(key: string, version: number): Promise<Plan | null> {
  const known = plans.get(`${key}@${version}`)
  if (known) return known
  const frozen = await getJson<FrozenWorkflow>(`/workflows/${key}/frozen`, { version }).catch((error) => {
    if (hasCode(error, 'forbidden') || hasCode(error, 'not_found')) return null
    throw error
  })
  if (!frozen) return null
  const called = new Map<string, Plan>()
  for (const [child, pinned] of Object.entries(frozen.calls)) {
    const childPlan = await fetchPlan(child, pinned.version)
    if (!childPlan) return null
    called.set(child, childPlan)
  }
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

/** A draft as the editor has it. */
export interface OpenDraft {
  key: string
  revision: number
  save(): Promise<unknown>
}

/** It runs on the saved draft. It is costly, so it is worked out once for each look at a revision. */
function useOnDraft<Result>(
  { key, revision, save }: OpenDraft,
  path: string,
  enabled: boolean,
): UseQueryResult<Result> {
  return useQuery({
    // Another key while it is off, so that what it found is dropped.
    queryKey: [path, key, revision, enabled],
    queryFn: ({ signal }) => save().then(() => getJson<Result>(`/workflows/${key}/${path}`, {}, signal)),
    enabled,
    gcTime: 0,
    staleTime: Infinity,
    retry: false,
  })
}

export function useScenarioResults(draft: OpenDraft, enabled = true): UseQueryResult<Page<ScenarioResult>> {
  return useOnDraft(draft, 'scenarios/results', enabled)
}

export function useReplay(draft: OpenDraft): UseQueryResult<ReplayReport> {
  return useOnDraft(draft, 'replay', true)
}
