import { conflict } from '../errors'
import { type LiveVersion, readLiveVersion } from '../workflows/forms'

/** For a workflow that is known to exist. Whoever switched the trigger on has decided that it may start requests. */
export async function findLive(key: string): Promise<LiveVersion> {
  const live = await readLiveVersion(key)
  if (live === null || live === 'unpublished')
    throw conflict('not_published', 'This workflow has not been published yet.')
  return live
}
