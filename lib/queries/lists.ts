import type { UseInfiniteQueryResult } from '@tanstack/react-query'
import { limits } from '../limits'
import type { AlertView } from '../server/services/alerts'
import type { BlockedGroup } from '../server/services/requests/blocked'
import type { BlockedStep, RequestSummary } from '../server/services/requests/views'
import type { InboxTask } from '../server/services/tasks/views'
import type { ApiKeyView, UserView } from '../server/services/users/views'
import type { FormSummary, WorkflowSummary } from '../server/services/workflows/views'
import { usePaged } from './use-paged'

const LIVE_MS = 3000

type List<Item> = UseInfiniteQueryResult<Item[]>

export type RequestFilters = Record<'q' | 'status' | 'workflow' | 'requester', string>

export const useWorkflows = (filters: Record<'q' | 'state', string>): List<WorkflowSummary> =>
  usePaged('/workflows', filters)
export const useForms = (): List<FormSummary> => usePaged('/forms', { limit: limits.pageSize.max })
export const useRequests = (filters: RequestFilters): List<RequestSummary> => usePaged('/requests', filters, LIVE_MS)
export const useInbox = (): List<InboxTask> => usePaged('/tasks', {}, LIVE_MS)
export const useBlockedGroups = (): List<BlockedGroup> => usePaged('/blocked/groups', {}, LIVE_MS)
export const useBlockedSteps = (
  cause: Pick<BlockedGroup, 'workflow' | 'node' | 'code' | 'within'>,
): List<BlockedStep> => usePaged('/blocked', cause, LIVE_MS)
export const useAlerts = (): List<AlertView> => usePaged('/alerts', {}, LIVE_MS)
export const useApiKeys = (): List<ApiKeyView> => usePaged('/keys')
export const usePeople = (): List<UserView> => usePaged('/users')
