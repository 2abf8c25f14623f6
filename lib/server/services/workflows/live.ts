import { conflict } from '../errors'
import { type LiveVersion, readLiveVersion } from './forms'

/** For a workflow that is known to exist. It asks for no right: a trigger that is switched on, or a fork, has its own warrant. */
export async function findLive(key: string): Promise<LiveVersion> {
  const live = await readLiveVersion(key)
  if (live === null || live === 'unpublished')
    throw conflict('not_published', 'This workflow has not been published yet.')
  return live
}
