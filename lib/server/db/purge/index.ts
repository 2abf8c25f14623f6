// Wipes a request's history, in the commit that records a Purge step.
import type { Purged, RequestState } from '../../../engine'
import { byPath, type Find } from '../../../engine/purge/by-path'
import { CopyEraser } from '../../../engine/purge/by-value'
import { eraseText } from '../../../engine/purge/eraser'
import { eraseInScope } from '../../../engine/purge/in-state'
import { tracesOf } from '../../../engine/purge/traces'
import { copyScope, openSteps } from '../../../engine/state'
import { writeJson } from '../../../value'
import { releaseFiles } from '../files'
import type { Transaction } from '../types'
import { eraseInHistory, eraseInRemarks } from './history'
import { eraseInMails } from './mails'
import { detailsIn, dropQuotations } from './quotations'
import { Reach } from './reach'
import { eraseInSendBacks } from './send-backs'

/** Gives the state, from which it has also taken the copies of values that the fields held earlier. */
export async function purgeHistory(
  transaction: Transaction,
  state: RequestState,
  purge: Purged,
): Promise<RequestState> {
  const requestId = state.facts.id
  const { fields, layout, keepers, call } = purge
  const reach = await Reach.of(transaction, requestId, purge)

  const past: Find[] = await detailsIn(reach)
  const erase = byPath(fields, past)
  await eraseInSendBacks(reach, erase)
  await eraseInHistory(reach, { erase })
  const finds = [...purge.finds, ...past.map((find) => ({ ...find, isPast: true }))]
  const { traces } = tracesOf(finds, keepers, layout.kinds)
  const copies = new CopyEraser(traces)
  await eraseInHistory(reach, copies)
  await eraseInRemarks(reach, copies.erase)
  await eraseInMails(reach, copies.erase)
  await dropQuotations(reach)
  await transaction.scenario.deleteMany({ where: { requestId } })

  const root = copyScope(state.root)
  const scope = call === 0 ? root : [...openSteps(root)].find(({ number }) => number === call)?.children?.[0]
  if (scope) eraseInScope(copies.erase, scope, layout)

  const files = await transaction.file.findMany({ where: { uses: { some: { requestId } } } })
  const named = files.filter(({ id }) => traces.texts.has(id)).map(({ id }) => id)
  // The caller of a sub-workflow may still have a file that it passed on.
  const stillHeld = named.length > 0 ? writeJson(root) : ''
  await releaseFiles(
    transaction,
    requestId,
    named.filter((id) => !stillHeld.includes(id)),
  )
  for (const { id, name } of call === 0 ? files : []) {
    const rest = eraseText(copies.erase, name)
    if (rest !== name)
      await transaction.file.updateMany({ where: { id, uses: { every: { requestId } } }, data: { name: rest } })
  }
  return { ...state, root }
}
