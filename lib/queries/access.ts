import { type UseInfiniteQueryResult, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Grants } from '../server/services/access/grants'
import type { AuditEntryView } from '../server/services/audit/read'
import { getJson } from './client'
import { usePaged } from './use-paged'

export function useGrants(key: string): UseQueryResult<Grants> {
  const path = `/workflows/${key}/grants`
  return useQuery({ queryKey: [path], queryFn: ({ signal }) => getJson<Grants>(path, {}, signal), gcTime: 0 })
}

export function useAuditLog(filters: Record<string, string>): UseInfiniteQueryResult<AuditEntryView[]> {
  return usePaged('/audit', filters)
}
