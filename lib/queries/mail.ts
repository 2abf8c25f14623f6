import { type UseInfiniteQueryResult, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { MailSetUp, MailSummary, MailView } from '../server/services/mails'
import { getJson } from './client'
import { usePaged } from './use-paged'

const LIVE_MS = 3000

export function useMailStatus(isLive = false): UseQueryResult<MailSetUp> {
  return useQuery({
    queryKey: ['/mails/status'],
    queryFn: ({ signal }) => getJson<MailSetUp>('/mails/status', {}, signal),
    refetchInterval: isLive && LIVE_MS,
  })
}

export function useMails(status: string | undefined): UseInfiniteQueryResult<MailSummary[]> {
  return usePaged('/mails', { status }, LIVE_MS)
}

export function useMail(id: string): UseQueryResult<MailView> {
  return useQuery({
    queryKey: ['/mails', id],
    queryFn: ({ signal }) => getJson<MailView>(`/mails/${id}`, {}, signal),
    refetchInterval: ({ state }) => state.data?.status === 'waiting' && LIVE_MS,
  })
}
