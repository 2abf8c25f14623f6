import type { Source } from '../../../nodes/built-in'
import { actorOf } from '../../auth/built-in-accounts'
import { conflict, ServiceError } from '../errors'
import { findLiveVersion } from '../workflows/forms'

/** For a workflow that is known to exist. */
export async function findLiveFor(source: Source, key: string): ReturnType<typeof findLiveVersion> {
  try {
    return await findLiveVersion(actorOf(source), key)
  } catch (error) {
    throw error instanceof ServiceError ? conflict('not_published', 'This workflow has not been published yet.') : error
  }
}
