import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query'
import type { Grants } from '../server/services/access/grants'
import type { AuditEntryView } from '../server/services/audit/read'
import { useOne } from './use-one'
import { usePaged } from './use-paged'

export function useGrants(key: string): UseQueryResult<Grants> {
  return useOne(`/workflows/${key}/grants`)
}

export function useAuditLog(filters: Record<string, string>): UseInfiniteQueryResult<AuditEntryView[]> {
  return usePaged('/audit', filters)
}
