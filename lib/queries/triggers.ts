import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Source } from '../nodes/built-in'
import type { ArrivalView, PublicFormSettings, WebhookView } from '../server/services/triggers/views'
import { getJson } from './client'

const ARRIVALS_REFRESH_MS = 3000

export const webhookKey = (key: string): string[] => ['webhook', key]

/** What stands in its way depends on the live version. */
export const publicFormKey = (key: string, liveVersion: number | null): unknown[] => ['public-form', key, liveVersion]

export function useWebhook(key: string): UseQueryResult<WebhookView> {
  return useQuery({
    queryKey: webhookKey(key),
    queryFn: ({ signal }) => getJson(`/workflows/${key}/webhook`, {}, signal),
  })
}

export function usePublicForm(key: string, liveVersion: number | null): UseQueryResult<PublicFormSettings> {
  return useQuery({
    queryKey: publicFormKey(key, liveVersion),
    queryFn: ({ signal }) => getJson(`/workflows/${key}/public-form`, {}, signal),
  })
}

export function useArrivals(key: string, source: Source): UseQueryResult<{ items: ArrivalView[] }> {
  return useQuery({
    queryKey: ['arrivals', key, source],
    queryFn: ({ signal }) => getJson(`/workflows/${key}/arrivals`, { source }, signal),
    refetchInterval: ARRIVALS_REFRESH_MS,
  })
}
