import { isNumeric, isObject, type Json, type JsonObject } from '../value'
import { bindParameters } from './bind'
import { Context } from './context'
import { negate } from './decimal'
import type { Environment } from './environment'
import { describeType, ExpressionError, mismatch } from './error'
import { methodOf } from './library'
import { type Builtin, Call, type Callback } from './library/builtin'
import { binaryOperators } from './operators'
import type { Argument, Arrow, Expression, Link, Node, NodeOf, Spread } from './tree'
import { joinTexts, readField, setField, toKey, toText } from './values'

export function evaluate({ source, root }: Expression, environment: Environment): Json {
  const context = new Context(source, environment)
  const value = evaluateNode(root, context)
  context.budget.check(value)
  return value
}

export function evaluateAsText(node: Node, context: Context): string {
  try {
    return toText(evaluateNode(node, context), context.budget)
  } catch (error) {
    throw context.locate(error, node)
  }
}

export function evaluateParts(parts: (string | Node)[], context: Context): string {
  context.budget.spend(parts.length)
  const texts = parts.map((part) => (typeof part === 'string' ? part : evaluateAsText(part, context)))
  return joinTexts(texts, '', context.budget)
}

function evaluateNode(node: Node, context: Context): Json {
  try {
    return compute(node, context)
  } catch (error) {
    throw context.locate(error, node)
  }
}

// Literals and names cost nothing: whatever holds them pays, once for each.
function compute(node: Node, context: Context): Json {
  switch (node.type) {
    case 'literal':
      return node.value
    case 'parameter':
      return context.slots[node.slot] as Json
    case 'root':
      return readRoot(node, context)
    case 'chain':
      return followChain(node, context)
    case 'text':
      return evaluateParts(node.parts, context)
    case 'list':
      return context.budget.admit(evaluateItems(node.items, context) as Json[])
    case 'object':
      return buildObject(node, context)
    case 'call':
      return invoke(node.builtin, null, node.args, context) ?? null
  }

  context.budget.spend(1)
  switch (node.type) {
    case 'unary': {
      const operand = evaluateNode(node.operand, context)
      if (node.operator === '!') return !operand
      if (!isNumeric(operand)) throw mismatch('- needs a number', operand)
      return negate(operand)
    }
    case 'binary': {
      const left = evaluateNode(node.left, context)
      return binaryOperators[node.operator](left, evaluateNode(node.right, context), context.budget)
    }
    case 'logical': {
      const left = evaluateNode(node.left, context)
      if (node.operator === '&&') return left && evaluateNode(node.right, context)
      if (node.operator === '||') return left || evaluateNode(node.right, context)
      return left ?? evaluateNode(node.right, context)
    }
    case 'conditional':
      return evaluateNode(evaluateNode(node.test, context) ? node.ifTrue : node.ifFalse, context)
  }
}

function readRoot({ name, mayBeMissing, start }: NodeOf<'root'>, context: Context): Json {
  const value = context.readRoot(name)
  if (value === undefined && !mayBeMissing) {
    throw new ExpressionError('missing_field', `${name} is not available here`, { position: start })
  }
  return value ?? null
}

function followChain({ base, links }: NodeOf<'chain'>, context: Context): Json {
  let value = evaluateNode(base, context)
  for (const link of links) {
    if (value === null && link.skipsNull) return null
    value = link.type === 'field' ? followField(link, value, context) : followMethod(link, value, context)
  }
  return value
}

function followField(link: Extract<Link, { type: 'field' }>, holder: Json, context: Context): Json {
  context.budget.spend(1)
  const key = evaluateNode(link.key, context)
  const value = key === null ? undefined : readField(holder, toKey(key, context.budget))
  if (value === undefined && !link.mayBeMissing) throw context.missing(link, holder, key)
  return value ?? null
}

function followMethod(link: Extract<Link, { type: 'method' }>, receiver: Json, context: Context): Json {
  const method = methodOf(receiver, link.name)
  if (!method) throw new ExpressionError('type_mismatch', `Cannot call ${link.name}() on ${describeType(receiver)}`)
  const value = invoke(method, receiver, link.args, context)
  if (value === undefined && !link.mayBeMissing) throw context.missing(link, receiver)
  return value ?? null
}

function invoke<Receiver>(
  builtin: Builtin<Receiver>,
  receiver: Receiver,
  args: Argument[],
  context: Context,
): Json | undefined {
  return builtin.run(new Call(builtin, evaluateItems(args, context), context.budget, context.now), receiver)
}

function evaluateItems(items: Argument[], context: Context): (Json | Callback)[] {
  context.budget.spend(Math.max(1, items.length))
  const values: (Json | Callback)[] = []
  for (const item of items) {
    if (item.type === 'arrow') values.push(toCallback(item, context))
    else if (item.type !== 'spread') values.push(evaluateNode(item, context))
    else for (const value of spreadList(item, context)) values.push(value)
  }
  return values
}

function spreadList(spread: Spread, context: Context): Json[] {
  const list = evaluateNode(spread.value, context)
  if (!Array.isArray(list)) throw context.locate(mismatch('... needs a list here', list), spread.value)
  context.budget.spend(list.length)
  return list
}

function spreadEntries(spread: Spread, context: Context): [string, Json][] {
  const object = evaluateNode(spread.value, context)
  // So that `...input?.extra` and `...(condition && { key })` add nothing.
  if (!object) return []
  if (!isObject(object)) throw context.locate(mismatch('... needs an object here', object), spread.value)
  const entries = Object.entries(object)
  context.budget.spend(entries.length)
  return entries
}

function buildObject({ members }: NodeOf<'object'>, context: Context): JsonObject {
  context.budget.spend(Math.max(1, members.length))
  const object: JsonObject = {}
  for (const member of members) {
    if (member.type === 'spread') {
      for (const [key, value] of spreadEntries(member, context)) setField(object, key, value)
    } else {
      const key = toKey(evaluateNode(member.key, context), context.budget)
      setField(object, key, evaluateNode(member.value, context))
    }
  }
  return context.budget.admit(object)
}

function toCallback({ parameters, body }: Arrow, context: Context): Callback {
  const evaluateDefault = (node: Node): Json => evaluateNode(node, context)
  return (...values) => {
    bindParameters(parameters, values, context, evaluateDefault)
    return evaluateNode(body, context)
  }
}
