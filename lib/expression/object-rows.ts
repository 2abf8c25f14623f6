// An object literal as rows of a name and a value.
import { staticKey } from './data-flow'
import { type Operand, readOperand, writeOperand } from './operand'
import { writeKey } from './spelling'
import { hasComment, syntaxOf } from './syntax'

export interface ObjectRow {
  name: string
  value: Operand
}

/** Undefined where rows could not hold all that the source says. */
export function readRows(source: string): ObjectRow[] | undefined {
  if (!source.trim()) return []
  const tree = syntaxOf(source)
  if (tree?.type !== 'ObjectExpression' || hasComment(source)) return undefined
  const rows: ObjectRow[] = []
  for (const property of tree.properties) {
    const name = property.type === 'Property' && staticKey(property.key, property.computed)
    if (!name) return undefined
    rows.push({ name, value: readOperand(source.slice(property.value.start, property.value.end)) })
  }
  return rows
}

/** A row that is half filled in gives source that does not parse, so it cannot be published unnoticed. */
export function writeRows(rows: ObjectRow[]): string {
  const members = rows
    .filter(({ name, value }) => name !== '' || value.text !== '')
    .map(({ name, value }) => `${name && writeKey(name)}: ${writeOperand(value)}`)
  if (members.length === 0) return ''
  return members.length === 1 ? `{ ${members[0]} }` : `{\n${members.map((member) => `  ${member},\n`).join('')}}`
}
