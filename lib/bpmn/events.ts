// Start, end and intermediate events.
import { z } from 'zod'
import { parseDuration } from '../nodes/duration'
import { EngineSettings } from './engine-settings'
import { bodyOf, causeOf, definitionsOf, type Element, is } from './model'
import { labelOf, nameOf } from './names'
import { fieldsOf } from './people'
import { addTodo, type Mapping, placeholder, quote, type Sketch } from './sketch'

const moment = z.iso.datetime({ offset: true })

export function placeEvent(sketch: Sketch, event: Element): void {
  const settings = new EngineSettings(sketch.model, event)
  const mapping = is(event, 'StartEvent')
    ? startOf(sketch, event, settings)
    : is(event, 'EndEvent')
      ? endOf(sketch, event)
      : intermediateOf(event)
  const node = sketch.place(event, mapping)
  const ofDefinitions = definitionsOf(event).flatMap((definition) =>
    new EngineSettings(sketch.model, definition).rest(),
  )
  for (const text of [...settings.rest(), ...ofDefinitions]) addTodo(node, text)
}

function startOf(sketch: Sketch, event: Element, settings: EngineSettings): Mapping {
  if (event.$parent !== sketch.process) return unmatched(event)
  if (sketch.nodes.some(({ kind }) => kind === 'trigger')) {
    return placeholder(
      `A workflow has one Trigger, and this is a further start${detailOf(event)}. Lead a Decision here.`,
    )
  }
  const cause = causeOf(event)
  const how = cause === 'timer' ? 'Give the workflow a schedule' : 'Have something start the workflow'
  const todo = ['none', 'message'].includes(cause)
    ? []
    : [`${how}. The diagram has a ${cause} start${detailOf(event)}.`]
  return { kind: 'trigger', config: { fields: fieldsOf(settings) }, todo }
}

function endOf(sketch: Sketch, event: Element): Mapping {
  const [definition] = definitionsOf(event)
  switch (causeOf(event)) {
    case 'none':
      return { kind: 'stop' }
    case 'message':
      return sending(definition?.messageRef)
    case 'terminate':
      // In a sub-process it ends only that, and an End would close the request.
      return event.$parent === sketch.process ? { kind: 'end', config: { status: 'completed' } } : { kind: 'stop' }
    case 'error': {
      if (!isCaught(sketch, event)) return { kind: 'end', config: { status: 'failed' }, becomes: 'An End that fails' }
      const message = JSON.stringify(errorOf(event) || labelOf(event))
      const code = `export function execute() {\n  throw new Error(${message})\n}\n`
      return { kind: 'function', config: { code }, becomes: 'A Function that throws' }
    }
    default:
      return unmatched(event)
  }
}

function intermediateOf(event: Element): Mapping {
  const [definition] = definitionsOf(event)
  const isCatch = is(event, 'CatchEvent')
  switch (causeOf(event)) {
    case 'none':
      return { kind: 'merge', becomes: 'A Merge that only marks the place' }
    case 'message':
      return (isCatch ? receiving : sending)(definition?.messageRef)
    case 'timer':
      return delayOf(event)
    case 'link':
      return isCatch ? { kind: 'merge' } : placeholder('No link event of this name catches it. Connect the path.')
    default:
      return unmatched(event)
  }
}

export function sending(message: Element | undefined): Mapping {
  const todo = nameOf(message) ? [`Send the message ${quote(nameOf(message))}, by this call or by an Email.`] : []
  return { kind: 'action', config: { method: 'POST', url: '' }, todo }
}

export function receiving(message: Element | undefined): Mapping {
  const what = nameOf(message) ? `the message ${quote(nameOf(message))}` : 'the message'
  return { kind: 'callback', todo: [`Have an earlier node hand this Callback's URL to whoever sends ${what}.`] }
}

function delayOf(timer: Element): Mapping {
  const duration = durationOf(timer)
  if (duration) return { kind: 'delay', config: { duration } }
  const date = literalOf(definitionsOf(timer)[0]?.timeDate)
  if (moment.safeParse(date).success) return { kind: 'delay', config: { until: JSON.stringify(date) } }
  const detail = detailOf(timer)
  return { kind: 'delay', todo: detail ? [`Say how long to wait. The diagram has a timer${detail}.`] : [] }
}

/** Of a timer that is set to a fixed length of time. */
export function durationOf(timer: Element): string | undefined {
  const written = literalOf(definitionsOf(timer)[0]?.timeDuration)
  return parseDuration(written) === undefined ? undefined : written
}

/** Also where FEEL or JUEL wraps it. */
function literalOf(expression: Element | undefined): string {
  const text = bodyOf(expression)
  return /^(?:=\s*|[$#]\{)?(?:@|duration\(|date and time\()?["']([^"']*)["']\)?\}?$/.exec(text)?.[1] ?? text
}

export function unmatched(event: Element): Mapping {
  const [cause, detail] = [causeOf(event), detailOf(event)]
  if (!is(event, 'BoundaryEvent')) return placeholder(`This ${cause} event${detail} has no counterpart.`)
  const effect = event.cancelActivity === false ? 'starts a path beside' : 'interrupts'
  const host = quote(labelOf(event.attachedToRef as Element))
  return placeholder(`This ${cause} event${detail} ${effect} ${host}, which has no counterpart.`)
}

/** What the event is set to, in brackets, if it is set to anything. */
export function detailOf(event: Element): string {
  const details = definitionsOf(event).flatMap((definition) => [
    ...[definition.timeDuration, definition.timeDate, definition.timeCycle, definition.condition].map(bodyOf),
    ...[definition.messageRef, definition.signalRef, definition.errorRef].map(nameOf),
  ])
  return details.some(Boolean) ? ` (${details.filter(Boolean).map(quote).join(', ')})` : ''
}

/** Empty for an event that names no error, and so catches any. */
export function errorOf(event: Element): string {
  const error = definitionsOf(event)[0]?.errorRef
  return error?.errorCode || nameOf(error) || (error?.id ?? '')
}

function catches(boundary: Element, thrown: Element): boolean {
  return causeOf(boundary) === 'error' && ['', errorOf(thrown)].includes(errorOf(boundary))
}

function isCaught({ flows }: Sketch, thrown: Element): boolean {
  for (let around = thrown.$parent; around; around = around.$parent) {
    if (flows.boundariesOf(around).some((boundary) => catches(boundary, thrown))) return true
  }
  return false
}

/** The catching link event that a throwing one jumps to. */
export function linkTargetOf({ flows }: Sketch, event: Element): Element | undefined {
  if (causeOf(event) !== 'link' || !is(event, 'ThrowEvent')) return undefined
  const linkName = (link: Element): string => nameOf(definitionsOf(link)[0]) || nameOf(link)
  const named = definitionsOf(event)[0]?.target?.$parent
  const catchers = flows
    .stepsIn(event.$parent as Element)
    .filter((step) => is(step, 'IntermediateCatchEvent') && causeOf(step) === 'link')
  return catchers.find((link) => link === named) ?? catchers.find((link) => linkName(link) === linkName(event))
}
