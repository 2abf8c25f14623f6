import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import type { ConnectionSummary, ConnectionTest, ConnectionView } from '../server/services/connections/views'
import type { WorkflowSummary } from '../server/services/workflows/views'
import { getJson, postJson } from './client'
import { useOne } from './use-one'
import { usePaged, useWhole } from './use-paged'

export function useConnections(): UseInfiniteQueryResult<ConnectionSummary[]> {
  return usePaged('/connections')
}

/** Never kept between visits, so that nobody starts editing old settings. */
export function useConnection(name: string): UseQueryResult<ConnectionView> {
  return useOne(`/connections/${name}`)
}

/** Shows what a change gave back, without waiting to read it again. */
export function useShowConnection(): (saved: ConnectionView) => void {
  const client = useQueryClient()
  return (saved) => void client.setQueryData([`/connections/${saved.name}`], saved)
}

/** A test can find that a sign-in has ended, so the connection is read again after it. */
export function useConnectionTest(name: string): UseMutationResult<ConnectionTest, Error, void> {
  const client = useQueryClient()
  return useMutation({
    mutationFn: () => postJson<ConnectionTest>(`/connections/${name}/test`, {}),
    onSettled: () => void client.invalidateQueries({ queryKey: [`/connections/${name}`] }),
  })
}

export function useRedirectUri(name: string): UseQueryResult<{ redirectUri: string }> {
  const path = `/connections/${name}/sign-in`
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => getJson<{ redirectUri: string }>(path, {}, signal),
    placeholderData: keepPreviousData,
  })
}

/** Every page of them, since they are searched in the browser. */
export function useGrantableWorkflows(): UseQueryResult<WorkflowSummary[]> {
  return useWhole('/workflows', { state: 'all' })
}
