// Unfolds a schema into a type of bounded size. It goes level by level, so what is cut is the deepest.
import { limits } from '../limits'
import type { Member, ValueType } from '../nodes/call/operation'
import type { Document } from './document'
import { type Outline, Outlines } from './outline'
import type { Place } from './place'

/** Only a multipart body can hold files among its fields. */
type Use = 'request' | 'multipart' | 'reply'

interface Unfolding {
  type: ValueType
  outline: Outline
  around: Outline[]
}

const CUT = 'This has too many fields to offer them all. Those left out can still be sent and read.'

export class ValueTypes {
  readonly #outlines: Outlines

  constructor(private readonly document: Document) {
    this.#outlines = new Outlines(document)
  }

  isFile(schema: Place): boolean {
    return this.#outlines.of(schema).type === 'file'
  }

  of(schema: Place, use: Use): ValueType {
    const queue: Unfolding[] = []
    const enqueue = (outline: Outline, around: Outline[]): ValueType => {
      const type = shallowType(outline, use)
      queue.push({ type, outline, around })
      return type
    }
    const root = enqueue(this.#outlines.of(schema), [])
    let isCut = false

    for (const { type, outline, around } of queue) {
      const item = type.type === 'list' ? outline.item : undefined
      const hasFields = type.type === 'object' && outline.fields.size > 0
      if (!item && (!hasFields || isRepeated(outline, around))) continue
      const room = around.length < limits.description.depth ? limits.description.fields - queue.length : 0
      const fits = room >= (item ? 1 : outline.fields.size)
      isCut ||= !fits
      if (!fits && around.length > 0) continue

      const within = [...around, outline]
      if (item) type.item = enqueue(item(), within)
      else {
        type.fields = fieldsOf(outline, use)
          .slice(0, room)
          .map(([name, field]): Member => {
            const required = (use !== 'reply' && outline.required.has(name)) || undefined
            return Object.assign(enqueue(field, within), { name, required })
          })
      }
    }
    if (isCut) this.document.omit.part(schema, CUT)
    return root
  }
}

/** A value that holds its own kind is unfolded once more, as far as `employee.manager.name`. */
function isRepeated({ fields }: Outline, around: Outline[]): boolean {
  return around.filter((outer) => outer.fields === fields).length > 1
}

function fieldsOf({ fields }: Outline, use: Use): [string, Outline][] {
  const all = [...fields].map(([name, field]): [string, Outline] => [name, field()])
  return all.filter(([, { readOnly, writeOnly }]) => !(use === 'reply' ? writeOnly : readOnly))
}

function shallowType({ type: written = 'any', choices, description, fallback }: Outline, use: Use): ValueType {
  const type = written === 'null' ? 'any' : written === 'file' && use !== 'multipart' ? 'text' : written
  const offersChoices = choices && choices.length <= limits.description.choices && type !== 'boolean'
  return {
    type,
    choices: offersChoices ? choices : undefined,
    ...(use !== 'reply' && { description, fallback: fallback?.slice(0, limits.description.helpLength) }),
  }
}
