import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import { publishAction, rollBackAction, saveDraftAction } from '../actions/workflows'
import { limits } from '../limits'
import type { Dependencies, Publication, WorkflowSummary, WorkflowView } from '../server/services/workflows/views'
import { formatBytes, writeJson } from '../value'
import type { Catalog } from '../workflow/catalog'
import type { WorkflowFile } from '../workflow/file'
import { CallError, getJson, unwrap } from './client'
import { useOne } from './use-one'

export function fetchWorkflow(key: string, signal?: AbortSignal): Promise<WorkflowView> {
  return getJson(`/workflows/${key}`, {}, signal)
}

/** Fetched on every visit and never kept, since the Back button brings back a page as it once was. */
export function useWorkflow(key: string): UseQueryResult<WorkflowView> {
  return useQuery({
    queryKey: [`/workflows/${key}`],
    queryFn: ({ signal }) => fetchWorkflow(key, signal),
    gcTime: 0,
    structuralSharing: false,
  })
}

/** Not kept between visits either: checks against an old one would show problems that are gone. */
export function useCatalog(): UseQueryResult<Catalog> {
  return useQuery({
    queryKey: ['/catalog'],
    queryFn: ({ signal }) => getJson<Catalog>('/catalog', {}, signal),
    gcTime: 0,
  })
}

export function useDependencies(key: string): UseQueryResult<Dependencies> {
  return useOne(`/workflows/${key}/dependencies`)
}

/** Reads again what others may have published or saved since, and gives the latest catalog that there is. */
export function useCatchUp(): UseMutationResult<Catalog | undefined, Error, void> {
  const client = useQueryClient()
  return useMutation({
    mutationFn: async () => {
      await client.refetchQueries({
        predicate: ({ queryKey }) => /^\/catalog$|^\/workflows\/.+\/dependencies$/.test(String(queryKey[0])),
      })
      return client.getQueryData<Catalog>(['/catalog'])
    },
  })
}

export async function sendDraft(file: WorkflowFile, revision: number): Promise<WorkflowSummary> {
  const json = writeJson(file)
  // Next drops a very large action with no reason given, which would look like an outage.
  if (new Blob([json]).size > limits.workflowFileBytes) {
    throw new CallError({
      code: 'too_large',
      message: `The draft is larger than ${formatBytes(limits.workflowFileBytes)}.`,
    })
  }
  return unwrap(saveDraftAction(file.key, { json }, revision))
}

/** `save` gives the revision to publish, once every edit has reached the server. */
export function usePublish(key: string, save: () => Promise<number>): UseMutationResult<Publication, Error, string> {
  return useMutation({
    mutationFn: async (note: string) => unwrap(publishAction(key, { note, revision: await save() })),
    onSettled: useRefresh(),
  })
}

export function useRollBack(key: string): UseMutationResult<unknown, Error, number> {
  return useMutation({ mutationFn: (version: number) => unwrap(rollBackAction(key, version)), onSettled: useRefresh() })
}

function useRefresh(): () => Promise<void> {
  const client = useQueryClient()
  return () =>
    client.invalidateQueries({ predicate: ({ queryKey }) => /^\/(workflows|forms|catalog)/.test(String(queryKey[0])) })
}
