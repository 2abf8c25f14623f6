import { QueryCache, QueryClient } from '@tanstack/react-query'
import { signInPath } from './auth'
import { hasCode, isOutage } from './client'

/** A refusal would only be given again. These may pass. */
function mayPass(error: unknown): boolean {
  return isOutage(error) || hasCode(error, 'internal_error')
}

export function createQueryClient(): QueryClient {
  let leaving = false
  return new QueryClient({
    queryCache: new QueryCache({
      onError(error) {
        if (leaving || !hasCode(error, 'unauthenticated')) return
        leaving = true
        // A full load, which drops all that was fetched for this user.
        location.assign(signInPath(location.pathname + location.search))
      },
    }),
    defaultOptions: {
      // The server may be on this very computer, so the browser's idea of being offline says nothing about it.
      queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && mayPass(error) },
      mutations: { networkMode: 'always' },
    },
  })
}
