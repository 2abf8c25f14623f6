// JavaScript that runs inside QuickJS, around the author's script. A script can tamper with it, so the host trusts
// nothing that it reports. It is compiled for every run: each line costs time, and rarely used parts load on demand.
import { limits } from '../../limits'

/**
 * Gives `(value, maxSize) => json`, which throws an `Unfit` where JSON.stringify would lose something unseen.
 * It counts size as `measure` does, and as it goes, so a list that holds one large part many times is refused early.
 */
const WRITE_RESULT = `(result, maxSize) => {
  const parents = [], path = []
  let size = 0
  const refuse = (kind) => { throw new Unfit(kind, path) }
  const write = (value) => {
    const type = typeof value
    if (type === 'object' && value !== null) return writeObject(value)
    if (type === 'undefined' || type === 'function' || type === 'symbol') refuse(type)
    if (type === 'number' && value - value !== 0) refuse(value === value ? 'Infinity' : 'NaN')
    const text = '' + value
    size += type === 'string' ? text.length + 2 : text.length
    if (size > maxSize) refuse('size')
    if (type === 'bigint' && text.length > ${limits.numberDigits}) refuse('digits')
    return type === 'string' ? stringify(text) : text
  }
  const writeObject = (value) => {
    const tag = tagOf(value)
    if (tag === 'Date') return write(value.toJSON() ?? refuse(tag))
    if (tag !== 'Object' && tag !== 'Array') refuse(tag)
    if (parents.includes(value)) refuse('cycle')
    if (parents.push(value) > ${limits.valueDepth}) refuse('depth')
    const text = typeof value.toJSON === 'function' ? write(value.toJSON()) : writeMembers(value, tag === 'Array')
    parents.pop()
    return text
  }
  const writeMembers = (value, isList) => {
    if ((size += 2) > maxSize) refuse('size')
    const keys = isList ? value : Object.keys(value), parts = [], level = path.length
    for (let index = 0; index < keys.length; index++) {
      const key = path[level] = isList ? index : keys[index], item = value[key]
      if (!isList && item === undefined) continue
      size += isList ? 1 : key.length + 4
      parts.push(isList ? write(item) : stringify(key) + ':' + write(item))
    }
    path.length = level
    return isList ? '[' + parts.join() + ']' : '{' + parts.join() + '}'
  }
  return write(result ?? null)
}`

/** Gives `(value) => text`, for the console and for whatever is thrown. */
const SHOW = `(value) => {
  const spell = (_, item) => {
    if (item instanceof Map || item instanceof Set) return [...item]
    if (typeof item === 'bigint') return item + 'n'
    return item instanceof Error || (typeof item === 'number' && !isFinite(item)) ? String(item) : item
  }
  try {
    const isData = typeof value === 'object' && !(value instanceof Error || value instanceof RegExp)
    return isData ? String(JSON.stringify(value, spell)) : String(value)
  } catch {
    return Object.prototype.toString.call(value)
  }
}`

/**
 * Gives a function that sets the globals up and reads the argument. That returns `finish(module, error)`, whose
 * promise gives the result's JSON, or `!` and the JSON of a `Report`. Text leaves as JSON because a bare string would
 * end at its first U+0000.
 */
export const HARNESS = `(log, random, argumentJson, bigIntsJson, maxSize) => {
  'use strict'
  const { parse, stringify } = JSON, evaluate = eval, toString = Object.prototype.toString
  const tagOf = (value) => toString.call(value).slice(8, -1)
  function Unfit(kind, path) { this.kind = kind; this.path = path }
  const writeResult = ${WRITE_RESULT}

  let loadedShow, hasRoom = true
  const show = (value) => (loadedShow ??= evaluate(${JSON.stringify(SHOW)}))(value)
  const print = (prefix) => (...values) => {
    hasRoom &&= log(stringify((prefix + values.map(show).join(' ')).slice(0, ${limits.scriptLogLineLength + 1})))
  }
  globalThis.console = { log: print(''), info: print(''), debug: print(''), warn: print('warn: '), error: print('error: ') }
  Math.random = random

  const argument = parse(argumentJson)
  for (const [path, digits] of parse(bigIntsJson)) {
    const last = path.pop()
    path.reduce((holder, key) => holder[key], argument)[last] = BigInt(digits)
  }
  argumentJson = bigIntsJson = null

  const cut = (text) => text.slice(0, ${limits.faultDetailLength})
  return async (module, loadError) => {
    try {
      if (!module) throw loadError
      const { execute } = await module
      if (typeof execute !== 'function') return '!{"type":"no_execute"}'
      return writeResult(await execute(argument), maxSize)
    } catch (error) {
      if (error instanceof Unfit) return '!' + stringify({ type: 'unfit', kind: error.kind, path: error.path })
      return '!' + stringify({ type: 'thrown', text: cut(show(error)), stack: cut(String(error?.stack ?? '')) })
    }
  }
}`
