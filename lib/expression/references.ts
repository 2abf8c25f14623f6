import type { RootName } from './environment'
import type { Argument, Expression, Link, Member, Node, NodeOf, Pattern, Template } from './tree'

export interface Reference {
  root: RootName
  /** The keys read from the root, up to the first that is computed, a position or a method. */
  path: string[]
  /** The first index in `path` at which a missing field is tolerated. */
  optionalFrom: number | null
  /** Where the root and its path stand in the source. */
  start: number
  end: number
}

/** Everything that the source reads from its environment, in the order in which it is written. */
export function findReferences(parsed: Expression | Template): Reference[] {
  return (parsed.type === 'expression' ? [parsed.root] : parsed.parts).flatMap(referencesIn)
}

type Part = string | Argument | Member | Link | Pattern | null | undefined

function referencesIn(part: Part): Reference[] {
  if (!part || typeof part === 'string') return []
  if (part.type === 'root') return [toReference(part, [])]
  if (part.type !== 'chain') return childrenOf(part).flatMap(referencesIn)

  const { base, links } = unbracket(part)
  return [...(base.type === 'root' ? [toReference(base, links)] : referencesIn(base)), ...links.flatMap(referencesIn)]
}

/** `(input.a).b` reads the same path as `input.a.b`. */
function unbracket(node: Node): { base: Node; links: Link[] } {
  if (node.type !== 'chain') return { base: node, links: [] }
  const inner = unbracket(node.base)
  return { base: inner.base, links: [...inner.links, ...node.links] }
}

function toReference(root: NodeOf<'root'>, links: Link[]): Reference {
  const { name, mayBeMissing, start, end } = root
  const reference: Reference = { root: name, path: [], optionalFrom: mayBeMissing ? 0 : null, start, end }
  for (const link of links) {
    if (link.type !== 'field' || link.key.type !== 'literal' || typeof link.key.value !== 'string') break
    if (link.mayBeMissing) reference.optionalFrom ??= reference.path.length
    reference.path.push(link.key.value)
    reference.start = link.start
    reference.end = link.end
  }
  return reference
}

function childrenOf(part: Exclude<Part, string | null | undefined | NodeOf<'root' | 'chain'>>): Part[] {
  switch (part.type) {
    case 'literal':
    case 'parameter':
      return []
    case 'text':
      return part.parts
    case 'list':
      return part.items
    case 'object':
      return part.members
    case 'member':
      return [part.key, part.value]
    case 'spread':
      return [part.value]
    case 'unary':
      return [part.operand]
    case 'binary':
    case 'logical':
      return [part.left, part.right]
    case 'conditional':
      return [part.test, part.ifTrue, part.ifFalse]
    case 'call':
    case 'method':
      return part.args
    case 'field':
      return [part.key]
    case 'arrow':
      return [...part.parameters, part.body]
    case 'name':
      return [part.fallback]
    case 'fields':
      return [...part.fields.map(({ pattern }) => pattern), part.rest, part.fallback]
    case 'items':
      return [...part.items, part.rest, part.fallback]
  }
}
