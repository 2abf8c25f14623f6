// Translates the part of FEEL and JUEL that is written, and binds, as our expressions do: word by word.
import { syntaxErrorIn } from '../expression/syntax'
import { limits } from '../limits'
import { own } from '../value'

interface Dialect {
  words: Record<string, string>
  /** Words of the language, or of its engines, that we have nothing for. */
  foreign: RegExp
}

const same = (...words: string[]): Record<string, string> => Object.fromEntries(words.map((word) => [word, word]))
const COMMON = { ...same('true', 'false', 'null', '(', ')', '+', '-', '*', '/', '<', '<=', '>', '>=', '!=') }

const FEEL: Dialect = {
  words: { ...COMMON, '=': '==', and: '&&', or: '||', not: '!' },
  foreign: /^(if|then|else|for|in|some|every|satisfies|between|instance|of|function|return|loopCounter|'.*)$/,
}

const JUEL: Dialect = {
  words: {
    ...COMMON,
    ...same('==', '&&', '||', '!', '%'),
    ...{ eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=', and: '&&', or: '||', not: '!', div: '/', mod: '%' },
  },
  foreign: /^(instanceof|execution|task|authenticatedUserId|loopCounter|nrOf\w+)$/,
}

const TOKEN =
  /"[^"\\]*"|'[^'\\]*'|\d+(?:\.\d+)?(?![\w.])|[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)*|[<>=!]=|&&|\|\||\S/gu

/** `read` gives the expression for a variable. Undefined unless every word has a counterpart. */
export function translate(text: string, language: string, read: (variable: string) => string): string | undefined {
  const marked = dialectOf(text, language)
  if (!marked || text.length > limits.expressionLength) return undefined
  const { dialect, source } = marked
  const tokens = source.match(TOKEN) ?? []
  const words = tokens.map((token) => own(dialect.words, token))
  const written: string[] = []

  for (let at = 0; at < tokens.length; at++) {
    const isEmptyTest = dialect === JUEL && tokens[at] === 'empty'
    if (isEmptyTest) at++
    const [token = '', word] = [tokens[at], words[at]]
    const [variable = '', ...fields] = token.split('.')
    if (dialect.foreign.test(variable)) return undefined

    if (word === undefined && /^[\p{L}_]/u.test(token)) {
      if (tokens[at + 1] === '(') return undefined
      const path = [read(variable), ...fields].join('.')
      // There a variable that was never set is null. Here it is an error, unless `??` covers it.
      const meetsNull = [-1, 1].some(
        (side) => /^[=!]=$/.test(words[at + side] ?? '') && words[at + 2 * side] === 'null',
      )
      written.push(isEmptyTest ? `isEmpty(${path} ?? null)` : meetsNull ? `(${path} ?? null)` : path)
    } else if (isEmptyTest) return undefined
    else if (word !== undefined) written.push(word)
    else if (/^\d/.test(token)) written.push(token)
    else if (token.length > 1 && /^["']/.test(token)) written.push(JSON.stringify(token.slice(1, -1)))
    else return undefined
  }

  const isTight = (at: number): boolean => at === 0 || written[at] === ')' || /^[(!]$/.test(written[at - 1] ?? '')
  const expression = written.map((word, at) => (isTight(at) ? word : ` ${word}`)).join('')
  return syntaxErrorIn(expression) ? undefined : expression
}

function dialectOf(text: string, language: string): { dialect: Dialect; source: string } | undefined {
  const juel = /^[$#]\{(.*)\}$/s.exec(text)?.[1]
  if (juel !== undefined) return { dialect: JUEL, source: juel }
  if (text.startsWith('=')) return { dialect: FEEL, source: text.slice(1) }
  return /feel/i.test(language) ? { dialect: FEEL, source: text } : undefined
}
