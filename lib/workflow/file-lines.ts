import { type AnyNode, parseExpressionAt } from 'acorn'

/** Gives the line of a path such as `nodes.2.config.url` or, where that is not written, of what is nearest around it. */
export type LineFinder = (path: string) => number

/** Takes valid JSON, which is also a JavaScript expression, and that parser keeps positions. */
export function lineFinderFor(text: string): LineFinder {
  let root: AnyNode | undefined
  return (path) => {
    // Only a script may not have `__proto__` twice. The stand-in is as long, so positions stay.
    root ??= parseExpressionAt(text.replaceAll('"__proto__"', '"__proto_-"'), 0, { ecmaVersion: 2020 })
    return lineAt(text, startOf(root, path))
  }
}

export function lineAt(text: string, position: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at !== -1 && at < position; at = text.indexOf('\n', at + 1)) line++
  return line
}

function startOf(node: AnyNode, path: string): number {
  // A key may itself hold a dot.
  const [key, inner] = membersOf(node).findLast(([name]) => `${path}.`.startsWith(`${name}.`)) ?? []
  return key === undefined || !inner ? node.start : startOf(inner, path.slice(key.length + 1))
}

function membersOf(node: AnyNode): [string, AnyNode | null][] {
  if (node.type === 'ArrayExpression') return node.elements.map((element, index) => [String(index), element])
  if (node.type !== 'ObjectExpression') return []
  return node.properties.flatMap((member): [string, AnyNode][] =>
    member.type === 'Property' && member.key.type === 'Literal' ? [[String(member.key.value), member.value]] : [],
  )
}
