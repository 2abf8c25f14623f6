import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { FileValue } from '../nodes/fields'
import type { Person } from '../nodes/kind'
import { CallError, getJson, UNREACHABLE } from './client'

const PEOPLE_FRESH_MS = 60_000

/** Active people whose name or email holds the text. With no text, nobody is looked for. */
export function usePeopleMatching(text: string | undefined): UseQueryResult<Person[]> {
  return useQuery({
    queryKey: ['people-matching', text],
    queryFn: async ({ signal }) => (await getJson<{ items: Person[] }>('/people', { q: text }, signal)).items,
    enabled: text !== undefined,
    placeholderData: keepPreviousData,
    staleTime: PEOPLE_FRESH_MS,
    meta: { isFinal: true },
  })
}

export async function uploadFile(file: File): Promise<FileValue> {
  const address = `/api/v1/files?${new URLSearchParams({ name: file.name })}`
  const response = await fetch(address, { method: 'POST', body: file }).catch(() => null)
  const reply = await response?.json().catch(() => null)
  if (!response?.ok || !reply) throw new CallError(reply?.error ?? UNREACHABLE)
  return reply
}

export function downloadPath({ id }: FileValue): string {
  return `/api/v1/files/${encodeURIComponent(id)}`
}
