// Splits source into pieces for colouring and completion. It takes any text, however unfinished.

export type Language = 'expression' | 'text'

export interface Token {
  /** `text` stands outside `{{ }}`, and a `fence` is one of those two. */
  type: 'text' | 'fence' | 'comment' | 'string' | 'number' | 'name' | 'space' | 'sign'
  start: number
  text: string
}

const PLAIN_TEXT = /[\s\S]+?(?=\{\{|$)/y
const TEMPLATE_PIECE = /[`}](?:\\[\s\S]?|\$(?!\{)|[^\\`$])*(?:`|\$\{)?/y
const CODE: [Token['type'], RegExp][] = [
  ['space', /\s+/y],
  ['comment', /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y],
  ['string', /"(?:\\.?|[^\\"\n])*"?|'(?:\\.?|[^\\'\n])*'?/y],
  ['number', /\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?\w*/iy],
  ['name', /[\p{L}_$][\p{L}\p{N}_$]*/uy],
  ['sign', /\?\.(?!\d)|\.\.\.|[\s\S]/uy],
]

export function tokenize(source: string, language: Language): Token[] {
  const tokens: Token[] = []
  const open: ('fence' | 'brace' | 'template')[] = []
  let start = 0
  const take = (type: Token['type'], pattern: RegExp): boolean => {
    pattern.lastIndex = start
    const text = pattern.exec(source)?.[0]
    if (!text) return false
    tokens.push({ type, start, text })
    start += text.length
    return true
  }

  while (start < source.length) {
    const character = source[start]
    if (language === 'text' && open.length === 0) {
      if (take('fence', /\{\{/y)) open.push('fence')
      else take('text', PLAIN_TEXT)
    } else if (open.at(-1) === 'fence' && take('fence', /\}\}/y)) {
      open.pop()
    } else if (character === '`' || (character === '}' && open.at(-1) === 'template')) {
      if (character === '}') open.pop()
      take('string', TEMPLATE_PIECE)
      if (tokens.at(-1)?.text.endsWith('${')) open.push('template')
    } else {
      if (character === '{') open.push('brace')
      if (character === '}' && open.at(-1) === 'brace') open.pop()
      CODE.some(([type, pattern]) => take(type, pattern))
    }
  }
  return tokens
}

/** Where the code that the caret stands in starts. Undefined in the plain part of a text. */
export function codeStartAt(source: string, caret: number, language: Language): number | undefined {
  if (language === 'expression') return 0
  const fence = tokenize(source.slice(0, caret), language).findLast(({ type }) => type === 'fence')
  return fence?.text === '{{' ? fence.start + 2 : undefined
}
