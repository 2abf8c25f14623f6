// A sync block straight after a form runs while the submitter waits, and its error goes back to them.
import type { StepError } from '../../../engine'
import { limits } from '../../../limits'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'

/** A block's budget bounds the wait. This is only for a server that has fallen behind. */
const LONGEST_WAIT_MS = 2 * limits.syncBudgetMs.max

/** How the detail of a script's error starts, when its author threw it on purpose. */
const THROWN_BY_AUTHOR = /^Error: (.+)/

export async function waitForCheck(requestId: string, isOver: () => Promise<boolean>): Promise<void> {
  await runtime().watchers.wait(requestId, 'changed', LONGEST_WAIT_MS, isOver)
}

/** Of the error's detail, the submitter is shown only what a script's author wrote for them. */
export function refusalOf(request: string, { code, node, message, detail }: StepError): ServiceError {
  return new ServiceError(422, { code, node, message, request, explanation: THROWN_BY_AUTHOR.exec(detail ?? '')?.[1] })
}
