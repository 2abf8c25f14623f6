import { notFound } from 'next/navigation'
import { ServiceError } from '@/lib/server/services/errors'

/** For a page's `catch`: what is missing and what the viewer may not see look the same. */
export function showNotFound(error: unknown): never {
  if (error instanceof ServiceError && (error.status === 403 || error.status === 404)) notFound()
  throw error
}
