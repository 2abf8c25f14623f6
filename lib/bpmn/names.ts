// Names as people read them, and the ids and keys that are made of them.
import { causeOf, type Element, is, typeOf } from './model'

const NAME_LENGTH = 200
const STEM_LENGTH = 48
/** What Windows-1252 has at the bytes from 0x80 on. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`
}

/** Modellers break a label's lines wherever its shape ends. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

export function nameOf(element: Element | undefined): string {
  return clip(oneLine(ungarbled(element?.name ?? '')).normalize(), NAME_LENGTH)
}

/** A name that has passed through several tools may have had its UTF-8 taken for Windows-1252, as "Ã¤" for "ä". */
export function ungarbled(name: string): string {
  if (!/[ÂÃ]/.test(name)) return name
  const bytes = [...name].map((letter) =>
    WINDOWS_1252.includes(letter) ? 0x80 + WINDOWS_1252.indexOf(letter) : letter.charCodeAt(0),
  )
  if (bytes.some((byte) => byte > 0xff)) return name
  const meant = new TextDecoder().decode(Uint8Array.from(bytes))
  return meant.includes('\uFFFD') ? name : ungarbled(meant)
}

/** Such as "User task" or "Timer boundary event". */
export function titleOf(element: Element): string {
  const type = typeOf(element).replace(/Reference$/, '')
  const words = type.replace(/\B[A-Z]/g, ' $&').replace(/Sub Process|Event Based/, (pair) => pair.replace(' ', '-'))
  const cause = is(element, 'Event') && causeOf(element) !== 'none' ? `${causeOf(element)} ` : ''
  const title = `${element.triggeredByEvent ? 'event ' : cause}${type === 'Participant' ? 'pool' : words}`
  return title.charAt(0).toUpperCase() + title.slice(1).toLowerCase()
}

export function labelOf(element: Element): string {
  return nameOf(element) || titleOf(element)
}

function wordsOf(name: string, word: RegExp): string[] {
  const unaccented = name.normalize('NFKD').replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
  return unaccented.normalize().toLowerCase().replaceAll('ß', 'ss').slice(0, STEM_LENGTH).match(word) ?? []
}

/** Expressions can write it after a dot. */
export function idFrom(name: string): string {
  const stem = wordsOf(name, /[\p{L}\p{N}]+/gu).join('_')
  return /^\p{L}/u.test(stem) ? stem : `step_${stem}`.replace(/_$/, '')
}

export function keyFrom(name: string): string {
  return wordsOf(name, /[a-z0-9]+/g).join('-') || 'workflow'
}

/** Hands out each name once, and numbers it from then on. */
export class Namer {
  readonly #taken: Set<string>
  readonly #counts = new Map<string, number>()

  constructor(
    readonly separator: string,
    reserved: string[] = [],
  ) {
    this.#taken = new Set(reserved)
  }

  take(stem: string): string {
    let [name, count] = [stem, this.#counts.get(stem) ?? 1]
    while (this.#taken.has(name)) name = `${stem}${this.separator}${++count}`
    this.#counts.set(stem, count)
    this.#taken.add(name)
    return name
  }
}
