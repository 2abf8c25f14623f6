// What can be written at the caret.
import type { AnyNode, CallExpression } from 'acorn'
import { parse } from 'acorn-loose'
import { fullAncestor } from 'acorn-walk'
import { limits } from '../limits'
import { infer, type Names, namesInside } from './infer'
import { functionDocs, methodDocs } from './library'
import { ANY, fieldOf, keysOf, NUMBER, type Shape, typeOfShape } from './shape'
import { isPlainName } from './spelling'
import { codeStartAt, type Language, type Token, tokenize } from './tokens'

export interface Suggestion {
  label: string
  /** Takes the place of the source from `start` to `end`. */
  text: string
  start: number
  end: number
  /** Where the caret goes, from the start of `text`. */
  caret: number
  /** Of a field. */
  shape?: Shape
  /** Of a function or method. */
  doc?: { signature: string; description: string }
}

type Candidate = Pick<Suggestion, 'label' | 'shape' | 'doc'> & { isLiteral?: boolean }

/** Stands in for the word being typed, so that the parser finds its place. */
const CARET = '$caret$'
const MOST_SUGGESTIONS = 50

/** Unless `isAsked`, there are suggestions only once a word, a dot or a `{{` calls for them. */
export function complete(
  source: string,
  caret: number,
  language: Language,
  roots: Shape,
  isAsked = false,
): Suggestion[] {
  const codeStart = codeStartAt(source, caret, language)
  if (codeStart === undefined || source.length > limits.expressionLength) return []
  const tokens = tokenize(source.slice(codeStart, caret), 'expression')
  const last = tokens.at(-1)
  if (last && !takesSuggestionsAfter(last)) return []

  const word = last?.type === 'name' ? (tokens.pop() as Token).text : ''
  const before = tokens.findLast(({ type }) => type !== 'space' && type !== 'comment')
  const isCalledFor = isAsked || word !== '' || (before ? /^\??\.$/.test(before.text) : language === 'text')
  const start = caret - word.length
  const end = caret + (/^[\p{L}\p{N}_$]*/u.exec(source.slice(caret))?.[0].length ?? 0)
  const candidates = candidatesAfter(tokens, roots).filter(({ isLiteral }) => isLiteral || isCalledFor)
  const found = matching(candidates, word)
  // A finished word needs no list in the way.
  if (!isAsked && found[0]?.label === source.slice(start, end) && !found[0].doc && !found[1]?.label.startsWith(word))
    return []

  const closing = language === 'text' && !source.includes('}}', end) ? ' }}' : ''
  return found.map(({ isLiteral, ...candidate }) => {
    const { label, doc } = candidate
    const needsBrackets = !doc && !isLiteral && !isPlainName(label)
    const name = needsBrackets ? `[${JSON.stringify(label)}]` : label
    const isNewCall = doc !== undefined && source[end] !== '('
    const text = isNewCall ? `${name}()` : name
    return {
      ...candidate,
      text: text + closing,
      start: needsBrackets && before?.text === '.' ? codeStart + before.start : start,
      end,
      caret: isNewCall && !doc.signature.endsWith('()') ? text.length - 1 : text.length,
    }
  })
}

function takesSuggestionsAfter({ type, text }: Token): boolean {
  return type === 'string' ? text.endsWith('${') : type !== 'comment' && type !== 'number'
}

/** Those that start with the word come first, in the order given. */
function matching(candidates: Candidate[], word: string): Candidate[] {
  const sought = word.toLowerCase()
  const rankOf = ({ label, doc }: Candidate): number => {
    const place = label.toLowerCase().indexOf(sought)
    if (label === word) return 0
    if (place === 0) return 1
    return place > 0 && (!doc || word.length > 2) ? 2 : -1
  }
  return [0, 1, 2]
    .flatMap((rank) => candidates.filter((candidate) => rankOf(candidate) === rank))
    .slice(0, MOST_SUGGESTIONS)
}

function candidatesAfter(tokens: Token[], roots: Shape): Candidate[] {
  if (tokens.filter(({ text }) => /^[([{]$/.test(text)).length > limits.expressionDepth * 10) return []
  // The forgiving parser goes by indentation, so it is given one line.
  const code = tokens.map(({ type, text }) => (type === 'space' || type === 'comment' ? ' ' : text)).join('')
  const around = nodesAroundCaret(`(${code}${CARET}`)
  const names = around.reduce<Names>(
    (outer, node, depth) => {
      const call = around[depth - 1]
      const isArgument = node.type === 'ArrowFunctionExpression' && call?.type === 'CallExpression'
      return isArgument ? namesInside(node, call as CallExpression, outer) : outer
    },
    { roots, parameters: new Map() },
  )
  const [parent, node] = [around.at(-2), around.at(-1)]
  if (node?.type === 'MemberExpression') {
    const namespace = node.object.type === 'Identifier' ? docsUnder(functionDocs, `${node.object.name}.`) : []
    return namespace.length > 0 ? namespace : membersOf(infer(node.object, names))
  }
  if (!node || (parent?.type === 'Property' && parent.shorthand)) return []

  const isCompared = parent?.type === 'BinaryExpression' && /^[=!]=/.test(parent.operator) && parent.right === node
  const choices = (isCompared && infer(parent.left, names).choices) || []
  return [
    ...choices.map((choice) => ({ label: JSON.stringify(choice), isLiteral: true })),
    ...[...names.parameters].reverse().map(([label, shape]) => ({ label, shape })),
    ...fieldsOf(roots),
    ...functionDocs.filter(({ name }) => /^[a-z]\w*$/.test(name)).map((doc) => ({ label: doc.name, doc })),
    ...['true', 'false', 'null'].map((label) => ({ label })),
  ]
}

/** Outermost first, down to the name at the caret or the field access that it ends. */
function nodesAroundCaret(code: string): AnyNode[] {
  const isCaret = (node: AnyNode): boolean => node.type === 'Identifier' && node.name === CARET
  let found: AnyNode[] = []
  fullAncestor(parse(code, { ecmaVersion: 2023 }), (node, _, ancestors) => {
    if (isCaret(node) || (node.type === 'MemberExpression' && !node.computed && isCaret(node.property)))
      found = [...ancestors]
  })
  return found
}

function fieldsOf(shape: Shape): Candidate[] {
  return keysOf(shape).map((label) => ({ label, shape: fieldOf(shape, label) ?? ANY }))
}

function docsUnder(docs: typeof functionDocs, prefix: string): Candidate[] {
  return docs
    .filter(({ signature }) => signature.startsWith(prefix))
    .map((doc) => ({ label: doc.name.replace(prefix, ''), doc }))
}

function membersOf(shape: Shape): Candidate[] {
  const type = typeOfShape(shape)
  const length = type === 'list' || type === 'text' ? [{ label: 'length', shape: NUMBER }] : []
  return [...fieldsOf(shape), ...length, ...docsUnder(methodDocs, `${type}.`)]
}
