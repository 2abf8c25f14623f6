// A change to many requests is made a batch at a time, so that the caller can show progress, and stop.
import { limits } from '../../../limits'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { toRequestSummary, withNames } from './find'
import type { RequestSummary } from './views'

export interface Batch {
  done: number
  /** Those that were left as they were, and why. */
  refused: { request: RequestSummary; message: string }[]
  /** Pass it as `after` for the following batch. Null when there is none. */
  next: string | null
}

/** By request number, so one that blocks again while the batches go on is not taken a second time. */
export async function inBatch(
  where: Prisma.RequestWhereInput,
  after: number | undefined,
  change: (request: RequestSummary) => Promise<void>,
): Promise<Batch> {
  const rows = await runtime().db.request.findMany({
    where: { ...where, number: { gt: after } },
    include: withNames,
    orderBy: { number: 'asc' },
    take: limits.requestsPerBulkCall,
  })
  const batch: Batch = {
    done: 0,
    refused: [],
    next: rows.length === limits.requestsPerBulkCall ? String(rows.at(-1)?.number) : null,
  }
  for (const request of rows.map(toRequestSummary)) {
    try {
      await change(request)
      batch.done++
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error
      batch.refused.push({ request, message: error.message })
    }
  }
  return batch
}
