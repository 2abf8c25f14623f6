import { joinTexts, joinValues, toText } from '../values'
import type { Builtin, Call } from './builtin'

/** A search may compare the part again at every position. This many characters of it count as one pass. */
const CHARACTERS_PER_PASS = 16
const COLLATION_FACTOR = 16

// The locale is fixed, so that the browser and every server agree.
const collator = new Intl.Collator('en')

/** Reads the first argument as what to look for, and pays for the search. */
function sought(call: Call, text: string): string {
  const part = call.text(0)
  const positions = Math.max(0, text.length - part.length)
  call.budget.spendOnText(part.length + positions * Math.ceil(part.length / CHARACTERS_PER_PASS))
  return part
}

function affix(call: Call): string {
  const part = call.text(0)
  call.budget.spendOnText(part.length)
  return part
}

function split(call: Call, text: string, limit = Number.POSITIVE_INFINITY): string[] {
  const affordable = Math.floor(call.budget.remaining)
  const pieces = text.split(sought(call, text), Math.min(limit, affordable + 1))
  call.budget.spend(pieces.length)
  return pieces
}

function rewriter(rewrite: (text: string) => string): Builtin<string>['run'] {
  return (call, text) => {
    const result = rewrite(text)
    call.budget.reserveText(Math.max(text.length, result.length))
    return result
  }
}

function padder(method: 'padStart' | 'padEnd'): Builtin<string>['run'] {
  return (call, text) => {
    const length = call.integer(0)
    call.budget.reserveText(Math.max(length, text.length))
    return text[method](length, call.text(1, ' '))
  }
}

export const textMethods: Builtin<string>[] = [
  {
    name: 'includes',
    parameters: ['part'],
    description: 'Whether the text holds the part.',
    run: (call, text) => text.includes(sought(call, text)),
  },
  {
    name: 'startsWith',
    parameters: ['part'],
    description: 'Whether the text starts with the part.',
    run: (call, text) => text.startsWith(affix(call)),
  },
  {
    name: 'endsWith',
    parameters: ['part'],
    description: 'Whether the text ends with the part.',
    run: (call, text) => text.endsWith(affix(call)),
  },
  {
    name: 'indexOf',
    parameters: ['part', 'from?'],
    description: 'Where the part first stands, or -1.',
    run: (call, text) => text.indexOf(sought(call, text), call.integer(1, 0)),
  },
  {
    name: 'lastIndexOf',
    parameters: ['part'],
    description: 'Where the part last stands, or -1.',
    run: (call, text) => text.lastIndexOf(sought(call, text)),
  },
  {
    name: 'at',
    parameters: ['position'],
    description: 'The character at a position. A negative one counts from the end.',
    run: (call, text) => text.at(call.integer(0)),
  },
  {
    name: 'charAt',
    parameters: ['position'],
    description: 'The character at a position, or "" past the end.',
    run: (call, text) => text.charAt(call.integer(0)),
  },
  {
    name: 'slice',
    parameters: ['start?', 'end?'],
    description: 'The text from start up to, but without, end. Negative positions count from the end.',
    run: (call, text) => text.slice(call.integer(0, 0), call.integer(1, text.length)),
  },
  {
    name: 'substring',
    parameters: ['start', 'end?'],
    description: 'The text between two positions.',
    run: (call, text) => text.substring(call.integer(0), call.integer(1, text.length)),
  },
  {
    name: 'split',
    parameters: ['separator', 'limit?'],
    description: 'The pieces between the separators.',
    run: (call, text) =>
      call.budget.admit(split(call, text, call.has(1) ? call.integerBetween(1, 0, 2 ** 32 - 1) : undefined)),
  },
  {
    name: 'replace',
    parameters: ['part', 'replacement'],
    description: 'Replaces the part where it first stands. Both are plain text.',
    run(call, text) {
      const part = sought(call, text)
      const replacement = toText(call.value(1), call.budget)
      const start = text.indexOf(part)
      if (start === -1) return text
      return joinTexts([text.slice(0, start), text.slice(start + part.length)], replacement, call.budget)
    },
  },
  {
    name: 'replaceAll',
    parameters: ['part', 'replacement'],
    description: 'Replaces the part wherever it stands. Both are plain text.',
    run(call, text) {
      const pieces = split(call, text)
      // The empty text also stands before the first character and after the last.
      return joinTexts(
        call.text(0) === '' ? ['', ...pieces, ''] : pieces,
        toText(call.value(1), call.budget),
        call.budget,
      )
    },
  },
  {
    name: 'toLowerCase',
    parameters: [],
    description: 'The text in small letters.',
    run: rewriter((text) => text.toLowerCase()),
  },
  {
    name: 'toUpperCase',
    parameters: [],
    description: 'The text in capitals.',
    run: rewriter((text) => text.toUpperCase()),
  },
  {
    name: 'trim',
    parameters: [],
    description: 'The text without white space at either end.',
    run: rewriter((text) => text.trim()),
  },
  {
    name: 'trimStart',
    parameters: [],
    description: 'The text without white space at its start.',
    run: rewriter((text) => text.trimStart()),
  },
  {
    name: 'trimEnd',
    parameters: [],
    description: 'The text without white space at its end.',
    run: rewriter((text) => text.trimEnd()),
  },
  {
    name: 'padStart',
    parameters: ['length', 'filler?'],
    description: 'Fills the text up to a length, at its start.',
    run: padder('padStart'),
  },
  {
    name: 'padEnd',
    parameters: ['length', 'filler?'],
    description: 'Fills the text up to a length, at its end.',
    run: padder('padEnd'),
  },
  {
    name: 'repeat',
    parameters: ['count'],
    description: 'The text that many times over.',
    run(call, text) {
      const count = call.integer(0)
      if (count < 0) throw call.invalid('needs a count of 0 or more', `It was given ${count}`)
      call.budget.reserveText(text.length * count)
      return text.repeat(count)
    },
  },
  {
    name: 'concat',
    parameters: ['...values'],
    description: 'The text with the values joined on.',
    run: (call, text) => joinValues([text, ...call.values()], '', call.budget),
  },
  {
    name: 'localeCompare',
    parameters: ['other'],
    description: 'Gives -1, 0 or 1 by the order of an English dictionary, for sort().',
    run(call, text) {
      const other = call.text(0)
      call.budget.spendOnText((text.length + other.length) * COLLATION_FACTOR)
      return Math.sign(collator.compare(text, other))
    },
  },
  {
    name: 'toString',
    parameters: [],
    description: 'The text itself.',
    run: (_call, text) => text,
  },
]
