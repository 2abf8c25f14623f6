// TypeScript's view of what a script is given.
import { ANY, fieldOf, isClosed, itemOf, keysOf, type Shape, typeOfShape } from '../shape'

const MOST_FIELDS = 10_000
const MOST_DEPTH = 12

/** Declares `Data`, the type of the argument of `execute`. */
export function declareData(roots: Shape): string {
  let fieldsLeft = MOST_FIELDS

  function typeFor(shape: Shape, depth: number): string {
    const type = typeOfShape(shape)
    if (shape.choices?.length) return shape.choices.map((choice) => JSON.stringify(choice)).join(' | ')
    if (type === 'number' || type === 'boolean') return type
    if (type === 'text') return 'string'
    if (depth > MOST_DEPTH) return 'any'
    if (type === 'list') return `Array<${typeFor(itemOf(shape), depth + 1)}>`

    const keys = keysOf(shape)
    if ((keys.length === 0 && !isClosed(shape)) || keys.length > fieldsLeft) return 'any'
    fieldsLeft -= keys.length
    const members = keys.map((key) => {
      const field = fieldOf(shape, key) ?? ANY
      const comment = field.label ? `/** ${field.label.replaceAll('*/', '* /')} */ ` : ''
      return `${comment}${JSON.stringify(key)}${field.isOptional ? '?' : ''}: ${typeFor(field, depth + 1)}`
    })
    // With neither the settings nor a sample to say which keys there are, none counts as misspelt.
    if (!isClosed(shape) && shape.sample === undefined) members.push('[key: string]: any')
    return `{\n${members.join('\n')}\n}`
  }

  return `type Data = ${typeFor(roots, 0)}\n`
}
