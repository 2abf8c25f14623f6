// The view of a request that a node's behaviour gets.

import { type Environment, ExpressionError, evaluate, type RootName, renderText, renderUrl } from '../expression'
import { limits } from '../limits'
import { StepFailure } from '../nodes/failure'
import type { Replaced, StepContext } from '../nodes/kind'
import { factsAsJson } from '../nodes/request-facts'
import type { ScriptWork } from '../nodes/work'
import { formatBytes, isObject, type Json, type JsonObject, measure, own, typeOf } from '../value'
import { framesInWorkflow, type Place, variableScope, workflowFrame } from './frames'
import type { StepData } from './messages'
import { handOutUrls } from './tickets'
import type { Turn } from './turn'

export function contextOf(turn: Turn, place: Place): StepContext {
  const { frame, step } = place
  const { plan } = frame

  const environment = (replaced: Replaced = {}): Environment => ({
    now: turn.now,
    maxSize: turn.limits.valueBytes,
    meter: turn.meter,
    read: (root) => (replaced as JsonObject)[root] ?? readRoot(turn, place, root),
  })

  const evaluateSetting: StepContext['evaluate'] = (source, setting, replaced) => {
    const value = naming(setting, () => evaluate(plan.expression(source), environment(replaced)))
    return withinLimits(turn, value, setting)
  }

  return {
    now: turn.now,
    requester: turn.state.facts.requester,
    workflow: plan.file.key,
    operations: plan.frozen.operations,
    input: workflowFrame(frame).scope.input ?? {},
    vars: variableScope(frame).vars,
    earlier:
      frame.scope.earlier &&
      plan.node(step.node).kind.fields &&
      (own(frame.scope.earlier, step.node) as JsonObject | undefined),
    hasEdge: (port) => plan.graph.outgoing(step.node, port).length > 0,
    evaluate: evaluateSetting,
    test: (source, setting, replaced) => asCondition(evaluateSetting(source, setting, replaced), setting),
    text: (source, setting) => naming(setting, () => renderText(plan.template(source), environment())),
    textOrValue: (source, setting) => {
      const template = plan.template(source)
      const [sole, ...others] = template.parts.filter((part) => part !== '')
      const isSole = sole !== undefined && typeof sole !== 'string' && others.length === 0
      if (isSole) return evaluateSetting(source.slice(source.indexOf('{{') + 2, source.lastIndexOf('}}')), setting)
      return naming(setting, () => renderText(template, environment()))
    },
    url: (source, setting) => naming(setting, () => renderUrl(plan.template(source), environment())),
    script: (code): ScriptWork => {
      const { javascript, reads } = plan.script(code)
      const { read } = environment()
      const parts = Object.entries(reads).map(([root, keys]) => [root, pick(read(root as RootName), keys)])
      return {
        type: 'script',
        javascript,
        modules: plan.modulesOf(code),
        argument: Object.fromEntries(parts.filter(([, part]) => part !== undefined)),
      }
    },
  }
}

export function dataAt(turn: Turn, place: Place): StepData {
  const roots = ['input', 'vars', 'steps', 'item', 'index'] as const
  const found = roots.map((root) => [root, readRoot(turn, place, root)])
  return Object.fromEntries(found.filter(([, value]) => value !== undefined))
}

function readRoot(turn: Turn, place: Place, root: RootName): Json | undefined {
  const { frame } = place
  const frames = framesInWorkflow(frame)
  switch (root) {
    case 'input':
      return workflowFrame(frame).scope.input
    case 'vars':
      return variableScope(frame).vars
    case 'steps':
      return frames.map(({ scope }) => scope.outputs).reduce((inner, outer) => Object.assign({}, outer, inner))
    case 'index':
      return frames.find(({ scope }) => scope.iteration !== undefined)?.scope.iteration
    case 'item': {
      const inForEach = frames.find(({ parent }) => parent?.step.loop?.items)
      return inForEach?.parent?.step.loop?.items?.[inForEach.scope.iteration ?? 0]
    }
    case 'request':
      return factsAsJson(turn.state.facts)
    case 'callbacks':
      return handOutUrls(turn, place)
    case 'form':
    case 'tick':
      return undefined
  }
}

/** A script is handed only what it can read, so that it costs no more in a request with large data. */
function pick(value: Json | undefined, keys: 'all' | string[]): Json | undefined {
  if (keys === 'all' || !isObject(value)) return value
  return Object.fromEntries(keys.filter((key) => own(value, key) !== undefined).map((key) => [key, value[key] as Json]))
}

function naming<Result>(setting: string, compute: () => Result): Result {
  try {
    return compute()
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    throw new StepFailure({ code: error.code, message: `${setting}: ${error.message}`, detail: error.detail })
  }
}

/** Null is what `?.` gives for a field that is not there, and counts as no. */
function asCondition(value: Json, setting: string): boolean {
  if (typeof value === 'boolean' || value === null) return value === true
  const message = `${setting}: a condition must be true or false, and this one is of type ${typeOf(value)}`
  throw new StepFailure({ code: 'type_mismatch', message })
}

export function withinLimits(turn: Turn, value: Json, name: string): Json {
  const { size, depth } = measure(value)
  if (size > turn.limits.valueBytes) {
    throw new StepFailure({
      code: 'value_too_large',
      message: `${name} is larger than ${formatBytes(turn.limits.valueBytes)}`,
    })
  }
  if (depth > limits.valueDepth) {
    throw new StepFailure({ code: 'value_too_deep', message: `${name} is nested more than ${limits.valueDepth} deep` })
  }
  return value
}
