// Finds which parts of its argument a script can read. In any doubt the answer is "all".
import type { AnyNode, Function as FunctionNode, Identifier, ObjectPattern, Pattern } from 'acorn'
import { fullAncestor } from 'acorn-walk'

const scriptRoots = ['input', 'vars', 'steps', 'item', 'index'] as const

type Keys = 'all' | string[]

/** Keys narrow an object only: a list or a text of which `length` is read must be sent whole. */
export type ScriptReads = Partial<Record<(typeof scriptRoots)[number], Keys>>

/** A place where a name stands, with the key that is read from it there, if that is all that happens. */
interface Use {
  node: Identifier
  key: string | undefined
}

export function readsEverything(): ScriptReads {
  return Object.fromEntries(scriptRoots.map((root) => [root, 'all']))
}

export function findReads(execute: FunctionNode): ScriptReads {
  const uses = findUses(execute)
  if (uses.some(({ node }) => node.name === 'arguments')) return readsEverything()
  const [parameter] = execute.params
  if (!parameter) return {}

  const argument = withoutDefault(parameter)
  const fields = argument.type === 'ObjectPattern' ? staticFields(argument) : undefined
  if (!fields) return readsEverything()

  const reads: ScriptReads = {}
  for (const root of scriptRoots) {
    const found = fields.filter(({ key }) => key === root).map(({ pattern }) => keysReadThrough(pattern, uses))
    if (found.includes('all')) reads[root] = 'all'
    else if (found.flat().length > 0) reads[root] = [...new Set(found.flat())]
  }
  return reads
}

function keysReadThrough(pattern: Pattern, uses: Use[]): Keys {
  if (pattern.type === 'ObjectPattern') {
    // Even an empty pattern needs something to take apart.
    const fields = staticFields(pattern)
    return fields?.length ? fields.map(({ key }) => key) : 'all'
  }
  if (pattern.type !== 'Identifier') return 'all'
  // An inner variable of the same name is counted too, which can only ask for more than is needed.
  const keys = uses.filter(({ node }) => node.name === pattern.name && node !== pattern).map(({ key }) => key)
  return keys.every((key) => key !== undefined) ? keys : 'all'
}

function withoutDefault(pattern: Pattern): Pattern {
  return pattern.type === 'AssignmentPattern' ? pattern.left : pattern
}

/** Gives undefined for a pattern with a rest or a computed key. */
function staticFields({ properties }: ObjectPattern): { key: string; pattern: Pattern }[] | undefined {
  const fields = []
  for (const property of properties) {
    if (property.type === 'RestElement') return undefined
    const key = staticKey(property.key, property.computed)
    if (key === undefined) return undefined
    fields.push({ key, pattern: withoutDefault(property.value) })
  }
  return fields
}

function staticKey(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Identifier' && !computed) return key.name
  return key.type === 'Literal' && typeof key.value === 'string' ? key.value : undefined
}

function findUses(execute: FunctionNode): Use[] {
  const uses: Use[] = []
  fullAncestor(execute, (node, _state, ancestors) => {
    if (node.type === 'Identifier') uses.push({ node, key: keyReadFrom(node, ancestors) })
  })
  return uses
}

function keyReadFrom(name: Identifier, ancestors: AnyNode[]): string | undefined {
  const member = ancestors.at(-2)
  if (member?.type !== 'MemberExpression' || member.object !== name) return undefined

  // A method gets the whole value as `this`, in `(input?.method)()` too.
  const [read, user] = ancestors.at(-3)?.type === 'ChainExpression' ? [-3, -4] : [-2, -3]
  const outer = ancestors.at(user)
  const callee =
    outer?.type === 'CallExpression' ? outer.callee : outer?.type === 'TaggedTemplateExpression' && outer.tag
  return callee === ancestors.at(read) ? undefined : staticKey(member.property, member.computed)
}
