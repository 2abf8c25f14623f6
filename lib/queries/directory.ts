import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query'
import type { GroupSummary, GroupView } from '../server/services/users/groups'
import type { UserDetails } from '../server/services/users/list'
import type { UserView } from '../server/services/users/views'
import { useOne } from './use-one'
import { usePaged, useWhole } from './use-paged'

export type PeopleFilters = Partial<Record<'q' | 'group' | 'state', string>>

export const useUsers = (filters: PeopleFilters): UseInfiniteQueryResult<UserView[]> => usePaged('/users', filters)
export const useUser = (id: string): UseQueryResult<UserDetails> => useOne(`/users/${id}`)
export const useOwnAccount = (): UseQueryResult<UserView> => useOne('/me')
export const useGroups = (): UseQueryResult<GroupSummary[]> => useWhole('/groups')
export const useGroupsMatching = (q: string): UseInfiniteQueryResult<GroupSummary[]> => usePaged('/groups', { q })
export const useGroup = (name: string): UseQueryResult<GroupView> => useOne(`/groups/${encodeURIComponent(name)}`)
