import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query'
import { limits } from '../limits'
import type { GroupSummary, GroupView } from '../server/services/users/groups'
import type { UserDetails } from '../server/services/users/list'
import type { UserView } from '../server/services/users/views'
import { useOne } from './use-one'
import { usePaged } from './use-paged'

export type PeopleFilters = Partial<Record<'q' | 'group' | 'state', string>>

export const useUsers = (filters: PeopleFilters): UseInfiniteQueryResult<UserView[]> => usePaged('/users', filters)
export const useUser = (id: string): UseQueryResult<UserDetails> => useOne(`/users/${id}`)
export const useOwnAccount = (): UseQueryResult<UserView> => useOne('/me')
export const useGroups = (q = ''): UseInfiniteQueryResult<GroupSummary[]> =>
  usePaged('/groups', { q, limit: limits.pageSize.max })
export const useGroup = (name: string): UseQueryResult<GroupView> => useOne(`/groups/${encodeURIComponent(name)}`)
