// A parameter or a body as a form holds it. In the file, it is a text or an expression.
import { staticKey } from '../../expression/data-flow'
import { writeKey } from '../../expression/spelling'
import { hasComment, syntaxOf } from '../../expression/syntax'
import { soleCodeOf, toExpression, toText } from '../../expression/text-form'
import type { Member, ValueType } from './operation'

export type Entry =
  /** It may hold `{{ expressions }}`. Left empty, nothing is sent. */
  | { kind: 'text'; text: string }
  | { kind: 'list'; items: Entry[] }
  | { kind: 'object'; fields: ReadonlyMap<string, Entry> }

export const ANY_TYPE: ValueType = { type: 'any' }

export function fieldTypeOf({ fields }: ValueType, name: string): Member {
  return fields?.find((field) => field.name === name) ?? { ...ANY_TYPE, name }
}

export function blankEntry({ type }: ValueType): Entry {
  if (type === 'object') return { kind: 'object', fields: new Map() }
  return type === 'list' ? { kind: 'list', items: [] } : { kind: 'text', text: '' }
}

/** Undefined unless it is a list or an object that a form can hold all of. */
export function readStructure(source: string, type: ValueType): Entry | undefined {
  const tree = hasComment(source) ? undefined : syntaxOf(source)
  const read = ({ start, end }: { start: number; end: number }, inner: ValueType): Entry =>
    readEntry(source.slice(start, end), inner)

  if (tree?.type === 'ArrayExpression') {
    const items = tree.elements.flatMap((item) => (item && item.type !== 'SpreadElement' ? item : []))
    if (items.length < tree.elements.length) return undefined
    return { kind: 'list', items: items.map((item) => read(item, type.item ?? ANY_TYPE)) }
  }
  if (tree?.type !== 'ObjectExpression') return undefined
  const fields = new Map<string, Entry>()
  for (const property of tree.properties) {
    const name = property.type === 'Property' && staticKey(property.key, property.computed)
    if (!name) return undefined
    fields.set(name, read(property.value, fieldTypeOf(type, name)))
  }
  return { kind: 'object', fields }
}

function readEntry(source: string, type: ValueType): Entry {
  const structure = readStructure(source, type)
  // An empty list or object that is written out is to be sent, which one that is merely not filled in is not.
  return structure && !isEmpty(structure) ? structure : { kind: 'text', text: toText(source, type.type) }
}

export function isEmpty(entry: Entry): boolean {
  if (entry.kind === 'text') return entry.text === ''
  return (entry.kind === 'list' ? entry.items : [...entry.fields.values()]).every(isEmpty)
}

/** As an expression. What is not filled in is left out of it. */
export function writeEntry(entry: Entry, type: ValueType, indent = ''): string {
  if (entry.kind === 'text') return toExpression(entry.text, type.type)
  const inner = `${indent}  `
  if (entry.kind === 'list') {
    const items = entry.items.filter((item) => !isEmpty(item))
    return `[${items.map((item) => writeEntry(item, type.item ?? ANY_TYPE, indent)).join(', ')}]`
  }
  const members = [...entry.fields]
    .filter(([, field]) => !isEmpty(field))
    .map(([name, field]) => `${inner}${writeKey(name)}: ${writeEntry(field, fieldTypeOf(type, name), inner)},\n`)
  return members.length === 0 ? '{}' : `{\n${members.join('')}${indent}}`
}

export function readParameter(text: string, type: ValueType): Entry {
  if (text === '') return blankEntry(type)
  const structure = readStructure(soleCodeOf(text) ?? '', type)
  return structure && !isEmpty(structure) ? structure : { kind: 'text', text }
}

export function writeParameter(entry: Entry, type: ValueType): string {
  if (entry.kind === 'text') return entry.text
  return isEmpty(entry) ? '' : `{{ ${writeEntry(entry, type)} }}`
}

/** The required fields that an entry surely lacks, each as a path such as `owner.name`. */
export function missingFields(entry: Entry, type: ValueType): string[] {
  if (entry.kind === 'text') return []
  if (entry.kind === 'list')
    return [...new Set(entry.items.flatMap((item) => missingFields(item, type.item ?? ANY_TYPE)))]
  return (type.fields ?? []).flatMap((field) => {
    const held = entry.fields.get(field.name)
    if (!held) return field.required ? field.name : []
    return missingFields(held, field).map((path) => `${field.name}.${path}`)
  })
}
