// Looks over a statement's words, as PostgreSQL's lexer would part them. Its grammar is left to the database.

export interface Survey {
  /** The numbers of the parameters that it uses. */
  parameters: Set<number>
  statements: number
  /** In upper case, from outside quotes and comments. */
  words: string[]
  /** A quote or a comment never ends. */
  isUnclosed: boolean
}

const TOKEN =
  /--[^\r\n]*|\/\*|[eE]?'|"|\$(?:[A-Za-z_\P{ASCII}][\w\P{ASCII}]*)?\$|\$\d+|[A-Za-z_\P{ASCII}][\w$\P{ASCII}]*|\S/gu
const WORD = /^[A-Za-z_]/
const OPENING = /^(?:[eE]?'|"|\/\*|\$.*\$)$/u
const READING = ['SELECT', 'WITH', 'VALUES', 'TABLE', 'SHOW']
const WRITING = ['INSERT', 'UPDATE', 'DELETE', 'MERGE', 'INTO', 'SHARE']

export function surveySql(sql: string): Survey {
  const survey: Survey = { parameters: new Set(), statements: 0, words: [], isUnclosed: false }
  const tokens = new RegExp(TOKEN)
  let isInStatement = false
  for (let match = tokens.exec(sql); match; match = tokens.exec(sql)) {
    const [token] = match
    if (OPENING.test(token)) {
      const end = endOf(token, sql, tokens.lastIndex)
      if (end === undefined) return { ...survey, isUnclosed: true }
      tokens.lastIndex = end
    } else if (/^\$\d/.test(token)) survey.parameters.add(Number(token.slice(1)))
    else if (WORD.test(token)) survey.words.push(token.toUpperCase())

    if (token.startsWith('--') || token === '/*') continue
    if (token !== ';' && !isInStatement) survey.statements++
    isInStatement = token !== ';'
  }
  return survey
}

/** A function that it calls may still write, so whoever goes by this has the database enforce it. */
export function looksLikeRead(sql: string): boolean {
  const { words } = surveySql(sql)
  return READING.includes(words[0] ?? '') && !words.some((word) => WRITING.includes(word))
}

function endOf(opening: string, sql: string, from: number): number | undefined {
  if (opening === '/*') return endOfComment(sql, from)
  if (/^e'$/i.test(opening)) {
    const rest = /(?:[^'\\]|\\.|'')*'/sy
    rest.lastIndex = from
    return rest.test(sql) ? rest.lastIndex : undefined
  }
  // A doubled quote reads as two texts side by side, which comes to the same.
  const start = sql.indexOf(opening, from)
  return start < 0 ? undefined : start + opening.length
}

/** Comments nest. */
function endOfComment(sql: string, from: number): number | undefined {
  let depth = 1
  for (const { 0: mark, index } of sql.slice(from).matchAll(/\/\*|\*\//g)) {
    depth += mark === '/*' ? 1 : -1
    if (depth === 0) return from + index + mark.length
  }
  return undefined
}
