// One value, written either as an expression or as a text with `{{ expressions }}` in it.
import { isNumberText, writeOperand } from './operand'
import { enclosed, syntaxOf } from './syntax'
import { tokenize } from './tokens'

type Piece = { text: string } | { code: string; isClosed: boolean }

/** A text that stays as it is where `{{ }}` is filled in. */
export function plainText(text: string): string {
  // With the whole run of braces, since a third one would open an expression too early.
  return text.replace(/\{\{+/g, (braces) => `{{ "${braces}" }}`)
}

function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = []
  for (const token of tokenize(text, 'text')) {
    const last = pieces.at(-1)
    if (token.type === 'text') pieces.push({ text: token.text })
    else if (token.type === 'fence' && token.text === '{{') pieces.push({ code: '', isClosed: false })
    else if (last && 'code' in last) {
      if (token.type === 'fence') last.isClosed = true
      else last.code += token.text
    }
  }
  return pieces
}

/** The expression of a text that is nothing but one. Such a text stands for the value, whatever its type. */
export function soleCodeOf(text: string): string | undefined {
  const [piece, ...others] = piecesOf(text)
  return piece && 'code' in piece && piece.isClosed && others.length === 0 ? piece.code.trim() : undefined
}

/** Where `type` asks for it, `12` is a number and `true` is yes. An unfinished text gives source that does not parse. */
export function toExpression(text: string, type: string): string {
  if (type === 'number' && isNumberText(text)) return writeOperand({ kind: 'number', text })
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text
  if (!text.includes('{{')) return JSON.stringify(text)
  const sole = soleCodeOf(text)
  if (sole !== undefined) return enclosed(sole) || '()'
  const written = piecesOf(text).map((piece) => {
    if ('text' in piece) return piece.text.replace(/[\\`]|\$(?=\{)/g, '\\$&').replaceAll('\r', '\\r')
    return `\${${enclosed(piece.code)}${piece.isClosed ? '' : ' ('}}`
  })
  return `\`${written.join('')}\``
}

/** The text that `toExpression` turns back into the same value. */
export function toText(source: string, type: string): string {
  const tree = syntaxOf(source)
  const asCode = `{{ ${enclosed(source)} }}`
  if (tree && type === 'number' && isNumberText(source)) return source.trim()
  if (tree?.type === 'Literal') {
    if (typeof tree.value === 'boolean' && type === 'boolean') return String(tree.value)
    const isPlain = typeof tree.value === 'string' && tree.value !== '' && !/\{\{|\r/.test(tree.value)
    return isPlain && toExpression(tree.value as string, type).startsWith('"') ? (tree.value as string) : asCode
  }
  if (tree?.type !== 'TemplateLiteral') return asCode
  const texts = tree.quasis.map(({ value }) => value.cooked ?? '')
  // Without text around it, an expression would no longer be turned into a text.
  const isMixed = tree.expressions.length > 0 && (tree.expressions.length > 1 || texts.some(Boolean))
  if (!isMixed || texts.some((text) => /\{\{|\{$|\r/.test(text))) return asCode
  const codes = tree.expressions.map(({ start, end }) => `{{ ${source.slice(start, end)} }}`)
  return texts.map((text, index) => text + (codes[index] ?? '')).join('')
}
