// Splits a command into words as bash or Windows' cmd would. Nothing is expanded or run.

export class CurlError extends Error {
  override name = 'CurlError'
}

export interface Words {
  words: string[]
  /** What the shell would have done something with. */
  notes: string[]
}

const OPEN_QUOTE = 'A quote is not closed. Copy the whole command.'

export function splitCommand(command: string): Words {
  const text = command
    .replaceAll('\r\n', '\n')
    .trim()
    .replace(/^[$>] +/, '')
  // Only cmd escapes with ^, and it has no single quotes to start a word with.
  const isCmd = /\s\^(["\n])/.test(text.split(/\s\$?'/)[0] ?? '')
  return isCmd ? { words: splitForCmd(text), notes: [] } : splitForBash(text)
}

const BASH_PIECE =
  /(?<gap>(?:\s|\\[ \t]*\n|`\n)+)|'(?<single>[^']*)'|\$'(?<ansi>(?:[^'\\]|\\.)*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.?)|(?<bare>(?:[^\s'"\\$]|\$(?!'))+)/sy
const ENDS_COMMAND = /^(?:[|;&#<>]|\d>)/
const VARIABLE = /(?<!\\)\$(?:\{\w+\}|[A-Za-z_]\w*|\([^()]*\))/g

function splitForBash(text: string): Words {
  const words: string[] = []
  const variables = new Set<string>()
  let word: string | undefined
  let position = 0
  while (position < text.length) {
    BASH_PIECE.lastIndex = position
    const piece = BASH_PIECE.exec(text)
    if (!piece?.groups) throw new CurlError(OPEN_QUOTE)
    const { gap, single, ansi, double, escaped, bare } = piece.groups
    if (bare === ';' || (word === undefined && ENDS_COMMAND.test(bare ?? ''))) break
    position += piece[0].length
    for (const [variable] of (double ?? bare ?? '').matchAll(VARIABLE)) variables.add(variable)

    if (gap === undefined) {
      const quoted = ansi === undefined ? double?.replace(/\\([$`"\\])|\\\n/g, '$1') : unescapeAnsi(ansi)
      word = (word ?? '') + (single ?? quoted ?? escaped ?? bare)
    } else if (word !== undefined && gap !== '\\\n') {
      words.push(word)
      word = undefined
    }
  }
  if (word !== undefined) words.push(word)

  const rest = text.slice(position).replace(/^;/, '').trim()
  const notes = [...variables].map((variable) => `${variable} is the shell's to fill in. Here it stays as text.`)
  return {
    words,
    notes: rest ? [...notes, `What follows the command is left out, from "${rest.split(/\s/)[0]}" on.`] : notes,
  }
}

const ANSI_ESCAPE = /((?:\\x[\da-fA-F]{1,2})+)|\\u([\da-fA-F]{1,4})|\\([0-7]{1,3})|\\(.)/gs
const ANSI_LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', "'": "'", '"': '"', '\\': '\\', '?': '?' }

function unescapeAnsi(text: string): string {
  return text.replace(ANSI_ESCAPE, (whole, bytes?: string, unit?: string, octal?: string, letter = '') => {
    if (bytes)
      return fromBytes(
        bytes
          .split('\\x')
          .slice(1)
          .map((digits) => Number.parseInt(digits, 16)),
      )
    if (unit || octal) return String.fromCharCode(Number.parseInt(unit ?? octal ?? '', unit ? 16 : 8))
    return ANSI_LETTERS[letter] ?? whole
  })
}

/** Bash means bytes of UTF-8, but Firefox writes a character up to U+00FF in this way. */
function fromBytes(bytes: number[]): string {
  const text = new TextDecoder().decode(Uint8Array.from(bytes))
  return text.includes('\uFFFD') ? bytes.map((byte) => String.fromCharCode(byte)).join('') : text
}

function splitForCmd(text: string): string[] {
  // First cmd takes out its own escapes, except within plain quotes. Then the program splits what is left.
  const line = text.replace(/\^\n?(.)|"[^"\n]*"/gs, (whole, escaped?: string) => escaped ?? whole)
  // Browsers, which write ^", double every backslash. Otherwise only those before a quote are escapes.
  const escapes = text.includes('^"') ? /\\([\\"])/y : /\\(\\(?=\\*")|")/y
  const words: string[] = []
  let word: string | undefined
  let isQuoted = false
  for (let position = 0; position < line.length; position++) {
    escapes.lastIndex = position
    const character = line[position] as string
    if (escapes.test(line) || (isQuoted && line.startsWith('""', position))) word = (word ?? '') + line[++position]
    else if (character === '"') [word, isQuoted] = [word ?? '', !isQuoted]
    else if (isQuoted || /\S/.test(character)) word = (word ?? '') + character
    else if (word !== undefined) {
      words.push(word)
      word = undefined
    }
  }
  if (isQuoted) throw new CurlError(OPEN_QUOTE)
  return word === undefined ? words : [...words, word]
}
