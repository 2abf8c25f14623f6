import type { Db } from '../db/types'
import { log } from '../log'
import type { Dispatcher } from './dispatcher'

/** One server owns the data folder, so at its start every step that is `running` has lost its worker. */
export async function recoverInterruptedSteps(db: Db, dispatcher: Dispatcher): Promise<void> {
  const interrupted = await db.step.findMany({
    where: { status: 'running', isWorking: true },
    select: { requestId: true, number: true, attempts: true },
  })
  for (const { requestId, number, attempts } of interrupted) {
    await dispatcher
      .dispatch(requestId, { type: 'work_stalled', step: number, attempt: attempts })
      .catch((error) => log.error({ error, request: requestId }, 'An interrupted step could not be recovered'))
  }
}
