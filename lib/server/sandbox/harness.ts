// JavaScript that runs inside QuickJS, around the author's script. A script can tamper with it, so the host trusts
// nothing that it reports. It is compiled once, into the memory from which every script starts.
import { limits } from '../../limits'

/**
 * Gives `(value, maxSize) => json`, which reports a place where JSON.stringify would lose something unseen.
 * It counts size as `measure` does, and as it goes, so a list that holds one large part many times is refused early.
 */
const WRITE_RESULT = `(result, maxSize) => {
  const { stringify } = JSON, parents = [], path = [], unfit = { type: 'unfit', path }
  let size = 0
  const refuse = (kind) => { unfit.kind = kind; throw unfit }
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
    const tag = Object.prototype.toString.call(value).slice(8, -1)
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
  try {
    return write(result)
  } catch (error) {
    if (error !== unfit) throw error
    return '!' + stringify(unfit)
  }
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

/** Gives `(error, show) => report`. */
const REPORT_THROWN = `(error, show) => {
  const cut = (text) => text.slice(0, ${limits.faultDetailLength})
  return '!' + JSON.stringify({ type: 'thrown', text: cut(show(error)), stack: cut(String(error?.stack ?? '')) })
}`

/** Gives `(argument, placesJson) => void`. */
const RESTORE_BIG_INTS = `(argument, placesJson) => {
  for (const [path, digits] of JSON.parse(placesJson)) {
    const last = path.pop()
    path.reduce((holder, key) => holder[key], argument)[last] = BigInt(digits)
  }
}`

/** Gives `(log, show) => print`, where `log` takes a line and tells whether there is room for more. */
const PRINTER = `(log, show) => {
  let hasRoom = true
  return (prefix, values) => {
    hasRoom &&= log(JSON.stringify((prefix + values.map(show).join(' ')).slice(0, ${limits.scriptLogLineLength + 1})))
  }
}`

/**
 * Gives a function that sets the globals up and returns `begin(argumentJson, bigIntsJson, maxSize)`. That reads the
 * argument and returns `finish(module, error)`, whose promise gives the result's JSON, or `!` and the JSON of a report.
 * Text leaves as JSON because a bare string would end at its first U+0000. Most results are plain data, which
 * JSON.stringify writes rightly and much faster.
 */
export const HARNESS = `(log, random) => {
  const writeResult = ${WRITE_RESULT}
  const show = ${SHOW}
  const reportThrown = ${REPORT_THROWN}
  const restoreBigInts = ${RESTORE_BIG_INTS}
  const print = (${PRINTER})(log, show)

  const printer = (prefix) => (...values) => print(prefix, values)
  const info = printer('')
  globalThis.console = { log: info, info, debug: info, warn: printer('warn: '), error: printer('error: ') }
  Math.random = random

  let argument, maxSize, room
  const isPlain = (value, depth) => {
    if (typeof value === 'string') return (room -= value.length + 2) > 0
    if (typeof value !== 'object' || !value) return value === null || value === !!value || Number.isFinite(value)
    if (!depth--) return false
    if (Array.isArray(value)) {
      for (const item of value) if ((room -= 2) < 0 || !isPlain(item, depth)) return false
    } else {
      if (Object.getPrototypeOf(value) !== Object.prototype) return false
      for (const key in value) if ((room -= key.length + 5) < 0 || !isPlain(value[key], depth)) return false
    }
    return true
  }

  const finish = async (module, loadError) => {
    try {
      if (!module) throw loadError
      const { execute } = await module
      if (typeof execute !== 'function') return '!{"type":"no_execute"}'
      const result = (await execute(argument)) ?? null
      return isPlain(result, ${limits.valueDepth}) ? JSON.stringify(result) : writeResult(result, maxSize)
    } catch (error) {
      return reportThrown(error, show)
    }
  }

  return (argumentJson, bigIntsJson, maxValueBytes) => {
    argument = JSON.parse(argumentJson)
    if (bigIntsJson !== '[]') restoreBigInts(argument, bigIntsJson)
    room = maxSize = maxValueBytes
    return finish
  }
}`
