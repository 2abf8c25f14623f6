// What a schema says of a value, with its references, `allOf`, `oneOf` and `anyOf` worked in.
// Each schema is read once, and what is inside it only when asked for, so no web of references can multiply the work.
import { limits } from '../limits'
import type { ValueType } from '../nodes/call/operation'
import type { Document } from './document'
import type { Place } from './place'

type Later = () => Outline

export interface Outline {
  /** Undefined where nothing is said, and `any` where several are possible. */
  type?: ValueType['type'] | 'null'
  description?: string
  choices?: string[]
  fallback?: string
  readOnly?: boolean
  writeOnly?: boolean
  item?: Later
  fields: ReadonlyMap<string, Later>
  required: ReadonlySet<string>
}

const UNKNOWN: Outline = { fields: new Map(), required: new Set() }

const types = new Map<string, Outline['type']>([
  ['string', 'text'],
  ['integer', 'number'],
  ['number', 'number'],
  ['boolean', 'boolean'],
  ['array', 'list'],
  ['object', 'object'],
  ['file', 'file'],
  ['null', 'null'],
])

export class Outlines {
  readonly #known = new Map<unknown, Outline>()
  #nesting = 0

  constructor(private readonly document: Document) {}

  of(schema: Place | undefined): Outline {
    if (!schema?.isObject) return UNKNOWN
    const known = this.#known.get(schema.value)
    if (known) return known
    if (this.#nesting === limits.description.nesting) {
      this.document.omit.part(schema, 'This schema is built from too long a chain of others, so it takes any value.')
      return UNKNOWN
    }
    // A schema that is built from itself gains nothing by that.
    this.#known.set(schema.value, UNKNOWN)
    this.#nesting++
    const outline = this.#combine(schema)
    this.#nesting--
    this.#known.set(schema.value, outline)
    return outline
  }

  #combine(schema: Place): Outline {
    const reference = schema.at('$ref')
    const partsOf = (keyword: string): Outline[] => schema.at(keyword).items.map((part) => this.of(part))
    return allOf([
      this.#own(schema),
      this.of(reference.exists ? this.document.target(reference) : undefined),
      ...partsOf('allOf'),
      anyOf(partsOf('oneOf')),
      anyOf(partsOf('anyOf')),
    ])
  }

  #own(schema: Place): Outline {
    const type = typeOf(schema)
    const [items, constant] = [schema.at('items'), schema.at('const')]
    const choices = constant.text === undefined ? schema.at('enum').texts : [constant.text]
    return {
      type,
      description: schema.at('description').help,
      choices: choices.length > 0 ? choices : undefined,
      fallback: schema.at('default').text,
      readOnly: schema.at('readOnly').flag,
      writeOnly: schema.at('writeOnly').flag,
      item: items.isObject ? () => this.of(items) : undefined,
      fields: new Map(schema.at('properties').members.map((field) => [field.key, () => this.of(field)])),
      required: new Set(schema.at('required').texts),
    }
  }
}

function typeOf(schema: Place): Outline['type'] {
  const written = schema.at('type')
  const names = written.text === undefined ? written.texts : [written.text]
  const type = commonType(names.map((name) => types.get(name) ?? 'any'))
  const hasContent = schema.at('contentMediaType').exists && !schema.at('contentEncoding').exists
  const isBytes = schema.at('format').text === 'binary' || hasContent
  if (isBytes && (type ?? 'text') === 'text') return 'file'
  if (type) return type
  if (schema.at('properties').isObject) return 'object'
  const values = [schema.at('const'), ...schema.at('enum').items].filter(({ exists }) => exists)
  return commonType(values.map(({ value }) => types.get(typeof value === 'bigint' ? 'number' : typeof value) ?? 'any'))
}

/** That a value may also be null changes nothing about how it is filled in or read. */
function commonType(all: Outline['type'][]): Outline['type'] {
  const distinct = [...new Set(all)].filter((type) => type !== undefined && type !== 'null')
  if (distinct.length === 0) return all.includes('null') ? 'null' : undefined
  return distinct.length === 1 ? distinct[0] : 'any'
}

function allOf(all: Outline[]): Outline {
  const parts = [...new Set(all)].filter((part) => part !== UNKNOWN)
  if (parts.length < 2) return parts[0] ?? UNKNOWN
  const first = <Key extends keyof Outline>(key: Key): Outline[Key] | undefined =>
    parts.find((part) => part[key] !== undefined)?.[key]
  const limited = parts.flatMap(({ choices }) => (choices ? [new Set(choices)] : []))
  const choices = first('choices')?.filter((choice) => limited.every((allowed) => allowed.has(choice)))
  return {
    type: first('type'),
    description: first('description'),
    choices: choices?.length ? choices : undefined,
    fallback: first('fallback'),
    readOnly: first('readOnly'),
    writeOnly: first('writeOnly'),
    ...contentOf(parts, allOf),
    required: new Set(parts.flatMap(({ required }) => [...required])),
  }
}

/** It offers the fields of every alternative, and requires those that all of them require. */
function anyOf(all: Outline[]): Outline {
  const parts = [...new Set(all)].filter(({ type }) => type !== 'null')
  const [first = UNKNOWN] = parts
  if (parts.length < 2) return first
  const isLimited = parts.every(({ choices }) => choices)
  return {
    type: commonType(parts.map(({ type }) => type)),
    description: parts.every(({ description }) => description === first.description) ? first.description : undefined,
    choices: isLimited ? [...new Set(parts.flatMap(({ choices = [] }) => choices))] : undefined,
    readOnly: parts.every(({ readOnly }) => readOnly),
    writeOnly: parts.every(({ writeOnly }) => writeOnly),
    ...contentOf(parts, anyOf),
    required: new Set([...first.required].filter((name) => parts.every(({ required }) => required.has(name)))),
  }
}

function contentOf(parts: Outline[], combine: (parts: Outline[]) => Outline): Pick<Outline, 'item' | 'fields'> {
  const merged = (sources: Later[]): Later => {
    let outline: Outline | undefined
    return () => {
      outline ??= combine(sources.map((source) => source()))
      return outline
    }
  }
  const items = parts.flatMap(({ item }) => item ?? [])
  const item = items.length > 0 ? merged(items) : undefined
  const [sole = UNKNOWN, ...others] = parts.filter(({ fields }) => fields.size > 0)
  // The very same fields, by which a circle of references is recognised.
  if (others.length === 0) return { item, fields: sole.fields }

  const byName = new Map<string, Later[]>()
  for (const [name, field] of parts.flatMap(({ fields }) => [...fields])) {
    if (!byName.get(name)?.push(field)) byName.set(name, [field])
  }
  return { item, fields: new Map([...byName].map(([name, sources]) => [name, merged(sources)])) }
}
