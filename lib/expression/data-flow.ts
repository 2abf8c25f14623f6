// Follows the request's data through code: which name, at which place, holds which part of it.
import type { AnyNode, Function as FunctionNode, Identifier, Literal, Pattern, Property, TemplateLiteral } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { isRootName } from './environment'

type Path = string[]
type PathFinder = () => Path | undefined

/** A place where a key is written out. */
export interface KeySite {
  /** Ends with the key. */
  path: Path
  key: Identifier | Literal | TemplateLiteral
  /** Where the key takes an object apart. */
  property?: Property
}

export interface DataFlow {
  sites: KeySite[]
  /** The parts whose keys are read in ways that cannot be followed: by a computed key, or handed on whole. */
  escapes: { path: Path; isComputed: boolean }[]
}

const BLOCKS = /^(Program|BlockStatement|StaticBlock|SwitchStatement|For(In|Of)?Statement)$/
const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => 'params' in node

/** In a script the data is the argument of `execute`. Without that, it is an expression, which reads the roots by name. */
export function followData(tree: AnyNode, execute?: AnyNode): DataFlow {
  return new Follower(tree, execute).flow
}

class Follower {
  readonly flow: DataFlow = { sites: [], escapes: [] }
  readonly #parents = new Map<AnyNode, AnyNode | undefined>()
  readonly #scopes = new Map<AnyNode, Map<string, PathFinder>>()
  readonly #declared = new Set<AnyNode>()
  readonly #properties: { property: Property; owner: PathFinder }[] = []
  readonly #execute: AnyNode | undefined

  constructor(tree: AnyNode, execute: AnyNode | undefined) {
    this.#execute = execute
    fullAncestor(tree, (node, _, ancestors) => this.#parents.set(node, ancestors.at(-2)))
    const nodes = [...this.#parents.keys()]
    for (const node of nodes) this.#declareIn(node)
    for (const node of nodes) if (node.type === 'AssignmentExpression') this.#forget(node.left)
    for (const { property, owner } of this.#properties)
      this.#noteKey(owner(), property.key, property.computed, property)
    for (const node of nodes) this.#noteRead(node)
  }

  #around(node: AnyNode, fits: (outer: AnyNode) => boolean): AnyNode | undefined {
    let outer = this.#parents.get(node)
    while (outer && !fits(outer)) outer = this.#parents.get(outer)
    return outer
  }

  #declareIn(node: AnyNode): void {
    const block = (): AnyNode | undefined => this.#around(node, ({ type }) => BLOCKS.test(type))
    if (node.type === 'VariableDeclaration') {
      const scope = (node.kind === 'var' && this.#around(node, isFunction)) || block()
      for (const { id, init } of node.declarations)
        this.#declare(id, scope, () => (init ? this.#pathOf(init) : undefined))
    }
    if (node.type === 'CatchClause' && node.param) this.#declare(node.param, node)
    if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id)
      this.#declare(node.id, block())
    if (node.type === 'FunctionExpression' && node.id) this.#declare(node.id, node)
    if (!isFunction(node)) return
    for (const [place, parameter] of node.params.entries()) {
      this.#declare(parameter, node, () => (node === this.#execute && place === 0 ? [] : undefined))
    }
  }

  #declare(pattern: Pattern | null, scope: AnyNode | undefined, find: PathFinder = () => undefined): void {
    if (!pattern || !scope) return
    if (pattern.type === 'AssignmentPattern') this.#declare(pattern.left, scope, find)
    if (pattern.type === 'RestElement') this.#declare(pattern.argument, scope, find)
    if (pattern.type === 'ArrayPattern') for (const element of pattern.elements) this.#declare(element, scope)
    if (pattern.type === 'Identifier') {
      this.#declared.add(pattern)
      this.#scopes.set(scope, (this.#scopes.get(scope) ?? new Map()).set(pattern.name, once(find)))
    }
    if (pattern.type !== 'ObjectPattern') return
    for (const property of pattern.properties) {
      if (property.type === 'RestElement') {
        this.#declare(property, scope, find)
        continue
      }
      this.#properties.push({ property: property as Property, owner: find })
      this.#declare(property.value, scope, () => extend(find(), staticKey(property.key, property.computed)))
    }
  }

  #scopeOf(name: Identifier): Map<string, PathFinder> | undefined {
    const scope = this.#around(name, (outer) => this.#scopes.get(outer)?.has(name.name) === true)
    return scope && this.#scopes.get(scope)
  }

  /** A name that is given another value may hold either. */
  #forget(target: AnyNode): void {
    if (target.type !== 'Identifier') return
    const path = this.#pathOf(target)
    if (path) this.flow.escapes.push({ path, isComputed: false })
    this.#scopeOf(target)?.set(target.name, () => undefined)
  }

  #pathOf(node: AnyNode): Path | undefined {
    if (node.type === 'MemberExpression')
      return extend(this.#pathOf(node.object), staticKey(node.property, node.computed))
    if (node.type !== 'Identifier') {
      const inner = passedThrough(node)
      return inner && this.#pathOf(inner)
    }
    const find = this.#scopeOf(node)?.get(node.name)
    if (find) return find()
    if (this.#execute) return undefined
    return isRootName(node.name) ? [node.name] : undefined
  }

  #noteKey(owner: Path | undefined, key: AnyNode, computed: boolean, property?: Property): void {
    const path = extend(owner, staticKey(key, computed))
    if (path) this.flow.sites.push({ path, key: key as KeySite['key'], property })
    else if (owner) this.flow.escapes.push({ path: owner, isComputed: true })
  }

  #noteRead(node: AnyNode): void {
    if (node.type === 'MemberExpression') this.#noteKey(this.#pathOf(node.object), node.property, node.computed)
    if (node.type === 'BinaryExpression' && node.operator === 'in')
      this.#noteKey(this.#pathOf(node.right), node.left, true)
    if (node.type === 'Identifier' && node.name === 'arguments') this.flow.escapes.push({ path: [], isComputed: false })
    const path = this.#declared.has(node) ? undefined : this.#pathOf(node)
    if (path && !staysInSight(node, this.#parents.get(node))) this.flow.escapes.push({ path, isComputed: false })
  }
}

/** Also ends a circle, such as `const a = b, b = a`. */
function once(find: PathFinder): PathFinder {
  let isAsked = false
  let path: Path | undefined
  return () => {
    if (isAsked) return path
    isAsked = true
    path = find()
    return path
  }
}

function extend(path: Path | undefined, key: string | undefined): Path | undefined {
  return path && key !== undefined ? [...path, key] : undefined
}

export function staticKey(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Identifier') return computed ? undefined : key.name
  if (key.type === 'TemplateLiteral' && key.expressions.length === 0) return key.quasis[0]?.value.cooked ?? undefined
  return key.type === 'Literal' ? String(key.value) : undefined
}

/** The part of `(a)`, `a?.b` or `a ?? {}` whose keys the whole has. */
function passedThrough(node: AnyNode): AnyNode | undefined {
  if (node.type === 'ChainExpression' || node.type === 'ParenthesizedExpression') return node.expression
  if (node.type !== 'LogicalExpression' || node.operator === '&&') return undefined
  const { left, right } = node
  return right.type === 'Literal' || (right.type === 'ObjectExpression' && right.properties.length === 0)
    ? left
    : undefined
}

/** Whether the value is only taken apart, named or tested. */
function staysInSight(node: AnyNode, parent: AnyNode | undefined): boolean {
  if (!parent) return false
  if (passedThrough(parent) === node || ('test' in parent && parent.test === node)) return true
  if (parent.type === 'LogicalExpression') return parent.operator === '&&' && parent.left === node
  return /^(MemberExpression|VariableDeclarator|UnaryExpression|BinaryExpression)$/.test(parent.type)
}
