import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query'
import { limits } from '../limits'
import type { AlertView } from '../server/services/alerts'
import type { BlockedGroup } from '../server/services/requests/blocked'
import type { CommentView } from '../server/services/requests/comments'
import type { BlockedStep, ListedRequest } from '../server/services/requests/views'
import type { ListedTask } from '../server/services/tasks/list'
import type { ApiKeyView } from '../server/services/users/views'
import type { ListedForm } from '../server/services/workflows/forms'
import type { WorkflowSummary } from '../server/services/workflows/views'
import type { Query } from './client'
import { usePaged, useWhole } from './use-paged'

const LIVE_MS = 3000

type List<Item> = UseInfiniteQueryResult<Item[]>

export const useWorkflows = (filters: Record<'q' | 'state', string>): List<WorkflowSummary> =>
  usePaged('/workflows', { ...filters, order: 'name' })
export const useForms = (): UseQueryResult<ListedForm[]> => useWhole('/forms')
export const useRequests = (filters: Query): List<ListedRequest> => usePaged('/requests', filters, LIVE_MS)
export const useInbox = (filters: Query): List<ListedTask> => usePaged('/tasks', filters, LIVE_MS)
export const useComments = (request: string): List<CommentView> =>
  usePaged(`/requests/${request}/comments`, { limit: limits.pageSize.max }, LIVE_MS)
export const useBlockedGroups = (): List<BlockedGroup> => usePaged('/blocked/groups', {}, LIVE_MS)
export const useBlockedSteps = (
  cause: Pick<BlockedGroup, 'workflow' | 'node' | 'code' | 'within'>,
): List<BlockedStep> => usePaged('/blocked', cause, LIVE_MS)
export const useAlerts = (): List<AlertView> => usePaged('/alerts', {}, LIVE_MS)
export const useApiKeys = (owner: 'me' | 'all'): List<ApiKeyView> => usePaged('/keys', { owner })
