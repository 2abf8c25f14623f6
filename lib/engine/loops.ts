// For Each and While: each iteration is a child scope of the loop's step.
import { StepFailure } from '../nodes/failure'
import type { Outcome } from '../nodes/kind'
import { formatBytes, type Json, measure } from '../value'
import { contextOf, withinLimits } from './context'
import type { Frame, Place } from './frames'
import { setStatus } from './lifecycle'
import { enterBody } from './paths'
import type { Loop } from './state'
import type { Turn } from './turn'

/** Each of these gives an outcome when the loop is over. */
export function startLoop(turn: Turn, place: Place, start: Extract<Outcome, { type: 'loop' }>): Outcome | undefined {
  const { items, atOnce, maxIterations } = start
  setStatus(turn, place.step, 'running')
  const loop: Loop = { items, maxIterations, countedFrom: 0, started: 0, results: [], resultsSize: 0 }
  return goOn(turn, place, loop, Math.min(atOnce, items?.length ?? 1))
}

/** If this fails, the iteration stays as it ended, so that a retry goes on from here and repeats nothing. */
export function endIteration(turn: Turn, place: Place, loop: Loop, iteration: Frame): Outcome | undefined {
  const { kind, config } = place.frame.plan.node(place.step.node)
  const { result, again } = kind.onIterationEnd?.(config, contextOf(turn, { frame: iteration, step: place.step })) ?? {}

  if (again && loop.started - loop.countedFrom >= loop.maxIterations) {
    const message = `The condition still holds after the ${loop.maxIterations} iterations that this loop allows`
    throw new StepFailure({ code: 'max_iterations', message })
  }
  const resultsSize = loop.resultsSize + (result === undefined ? 0 : measure(result).size)
  if (resultsSize > turn.limits.valueBytes) {
    throw new StepFailure({
      code: 'value_too_large',
      message: `The results are larger than ${formatBytes(turn.limits.valueBytes)}`,
    })
  }

  turn.removeScope(iteration, place)
  const results = result === undefined ? loop.results : loop.results.concat([[iteration.scope.iteration ?? 0, result]])
  const hasMore = again ?? loop.started < (loop.items?.length ?? 0)
  return goOn(turn, place, { ...loop, results, resultsSize }, hasMore ? 1 : 0)
}

/** After an admin's retry of the loop's own step. */
export function resumeLoop(turn: Turn, place: Place, loop: Loop): Outcome | undefined {
  place.step.attempts++
  setStatus(turn, place.step, 'running')
  for (const frame of turn.frames()) if (frame.parent?.step === place.step) turn.agenda.add(frame)
  return goOn(turn, place, { ...loop, countedFrom: loop.started }, 0)
}

function goOn(turn: Turn, place: Place, loop: Loop, toStart: number): Outcome | undefined {
  const { frame, step } = place
  const started = loop.started + toStart
  step.loop = { ...loop, started }
  for (let iteration = loop.started; iteration < started; iteration++) enterBody(turn, place, { iteration })

  const open = step.children?.length ?? 0
  turn.emit({
    type: 'loop_advanced',
    step: step.number,
    started,
    finished: started - open,
    total: loop.items?.length ?? null,
  })
  if (open > 0) return undefined

  const results: Json[] = Array(loop.results.length)
  for (const [index, result] of loop.results as [number, Json][]) results[index] = result
  withinLimits(turn, { results }, 'The list of results')
  const { kind, config } = frame.plan.node(step.node)
  return kind.onLoopEnd?.(config, { iterations: started, results })
}
