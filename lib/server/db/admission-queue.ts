// The queue of a workflow that limits how many requests run at once. It changes only inside other commits, which hold
// the workflow's lock.
import type { Db, Transaction } from './types'

/** A new request's claim to a place. */
export interface Application {
  key: string
  priority: number
  queueLimit: number
  queueLimitPerKey: number
}

/** Rolls back the transaction that would have added the request. */
export class QueueFull extends Error {
  constructor(readonly isForKey: boolean) {
    super('The queue is full')
  }
}

const UNLIMITED = 2 ** 31 - 1

/** Queues a request, and admits it at once if it may run. Gives those that were admitted. */
export async function apply(
  transaction: Transaction,
  workflowKey: string,
  requestId: string,
  { key, priority, queueLimit, queueLimitPerKey }: Application,
): Promise<string[]> {
  const turn = await nextTurn(transaction, workflowKey, key, priority)
  await transaction.admission.createMany({ data: { requestId, workflowKey, key, priority, turn, status: 'queued' } })
  const admitted = await admitWaiting(transaction, workflowKey)
  if (admitted.includes(requestId)) return admitted

  const queued = { workflowKey, status: 'queued' }
  if ((await transaction.admission.count({ where: { ...queued, key } })) > queueLimitPerKey) throw new QueueFull(true)
  if ((await transaction.admission.count({ where: queued })) > queueLimit) throw new QueueFull(false)
  return admitted
}

/**
 * Each key is served once a round. A request joins the round after its key's last one, or else the next round: so a
 * newcomer is not put behind all that a bulk sender has queued, and a stream of newcomers cannot keep a round from ending.
 */
async function nextTurn(transaction: Transaction, workflowKey: string, key: string, priority: number): Promise<number> {
  const turnOf = async (
    where: { key?: string; status: string },
    order: 'asc' | 'desc',
  ): Promise<number | undefined> => {
    const query = { where: { workflowKey, priority, ...where }, orderBy: { turn: order }, select: { turn: true } }
    return (await transaction.admission.findFirst(query))?.turn
  }
  const present = (await turnOf({ status: 'running' }, 'desc')) ?? (await turnOf({ status: 'queued' }, 'asc')) ?? 0
  const keysLast =
    (await turnOf({ key, status: 'queued' }, 'desc')) ?? (await turnOf({ key, status: 'running' }, 'desc'))
  return Math.max(present, keysLast ?? 0) + 1
}

/** Frees a closed request's place. Gives those that were admitted instead. */
export async function release(transaction: Transaction, workflowKey: string, requestId: string): Promise<string[]> {
  await transaction.admission.deleteMany({ where: { requestId } })
  return admitWaiting(transaction, workflowKey)
}

/** Admits as many as the live version allows. They are marked as due, so the timer starts them even after a crash. */
export async function admitWaiting(transaction: Transaction, workflowKey: string): Promise<string[]> {
  const { requestsAtOnce, requestsAtOncePerKey } = await transaction.workflow.findUniqueOrThrow({
    where: { key: workflowKey },
    select: { requestsAtOnce: true, requestsAtOncePerKey: true },
  })
  const running = await transaction.admission.count({ where: { workflowKey, status: 'running' } })
  const admitted: string[] = []

  while (running + admitted.length < (requestsAtOnce ?? UNLIMITED)) {
    const [next] = await transaction.$queryRaw<{ requestId: string }[]>`
      SELECT "requestId" FROM "Admission" waiting
      WHERE "workflowKey" = ${workflowKey} AND "status" = 'queued' AND ${requestsAtOncePerKey ?? UNLIMITED} > (
        SELECT count(*) FROM "Admission"
        WHERE "workflowKey" = waiting."workflowKey" AND "key" = waiting."key" AND "status" = 'running')
      ORDER BY "priority" DESC, "turn", "number" LIMIT 1`
    if (!next) break
    await transaction.admission.updateMany({ where: next, data: { status: 'running' } })
    await transaction.request.updateMany({
      where: { id: next.requestId },
      data: { isQueued: false, wakeAt: new Date() },
    })
    admitted.push(next.requestId)
  }
  return admitted
}

/** Counting from 1. Null if the request is not queued. */
export async function placeInQueue(db: Db, requestId: string): Promise<number | null> {
  const entry = await db.admission.findFirst({ where: { requestId, status: 'queued' } })
  if (!entry) return null
  const { workflowKey, status, priority, turn, number } = entry
  const isAhead = [
    { priority: { gt: priority } },
    { priority, turn: { lt: turn } },
    { priority, turn, number: { lt: number } },
  ]
  return 1 + (await db.admission.count({ where: { workflowKey, status, OR: isAhead } }))
}
