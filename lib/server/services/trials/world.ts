// What a test on the server may take from outside: scripts and people, and never a call or a mail.

import { setImmediate as nextTick } from 'node:timers/promises'
import { v4 as randomId } from 'uuid'
import { checkWorkflow } from '../../../checks'
import { limits } from '../../../limits'
import { describeDuration } from '../../../nodes/duration'
import { isCall, type Work } from '../../../nodes/work'
import { obstaclesTo, type Stage, stageDraft } from '../../../trial/draft-plan'
import { MAIL_PASSED_OVER } from '../../../trial/needs'
import type { RecordedResult, Recording } from '../../../trial/recording'
import type { World } from '../../../trial/rehearse'
import type { Catalog } from '../../../workflow/catalog'
import type { WorkflowFile } from '../../../workflow/file'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'

const NEVER = new AbortController().signal

/** Once `signal` fires, its reason is thrown from the run. */
export function closedWorld(signal = NEVER): World {
  return {
    limits: runtime().config.limits,
    async perform({ work, timeoutMs }) {
      if (work.type === 'mail') return MAIL_PASSED_OVER
      const result = isCall(work) ? undefined : await performOnce(work, timeoutMs, signal)
      signal.throwIfAborted()
      return result
    },
    async pause() {
      await nextTick()
      signal.throwIfAborted()
    },
  }
}

/** Gives up, with a refusal, when the time for tests on the server has run out or the caller has gone. */
export async function inClosedWorld<Result>(run: (world: World) => Promise<Result>, signal = NEVER): Promise<Result> {
  const stop = AbortSignal.any([signal, AbortSignal.timeout(limits.scenariosMs)])
  try {
    return await run(closedWorld(stop))
  } catch (error) {
    if (!stop.aborted || error !== stop.reason) throw error
    const message = `This could not be run within ${describeDuration(limits.scenariosMs)}. A script may be slow, or hang.`
    throw new ServiceError(422, { code: 'test_too_slow', message })
  }
}

export async function performOnce(
  work: Work,
  timeoutMs: number,
  signal = NEVER,
  testerId?: string,
): Promise<RecordedResult> {
  const { perform, config } = runtime()
  const idempotencyKey = `test-${randomId()}`
  const result = await perform(work, {
    idempotencyKey,
    timeoutMs,
    maxValueBytes: config.limits.valueBytes,
    signal,
    testerId,
  })
  if (result.ok) return { ok: true, value: result.value, logs: result.logs }
  const { fault, unanswered, logs } = result
  return { ok: false, fault, unanswered, logs }
}

export type DraftStager = (pins: Recording['pins']) => Promise<Stage>

export function stagerOf(file: WorkflowFile, catalog: Catalog): DraftStager {
  const { problems } = checkWorkflow(file, catalog)
  const obstacles = obstaclesTo(file, problems)
  if (obstacles.length > 0) {
    const message = `The draft cannot run. ${obstacles[0]?.message}`
    throw new ServiceError(422, { code: 'not_runnable', message, problems: obstacles })
  }
  const { plans } = runtime()
  return (pins) => stageDraft({ file, catalog, problems, pins, loadPlan: (key, version) => plans.get(key, version) })
}
