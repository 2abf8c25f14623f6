import { limits } from '../limits'

/** A value in a description, which may be anything or missing, and the way to it. */
export class Place {
  constructor(
    readonly value: unknown,
    private readonly parent?: Place,
    readonly key = '',
  ) {}

  get exists(): boolean {
    return this.value !== undefined && this.value !== null
  }

  get isObject(): boolean {
    return typeof this.value === 'object' && this.value !== null && !Array.isArray(this.value)
  }

  /** YAML reads `version: 2` or `name: 404` as a number, though the writer meant a text. */
  get text(): string | undefined {
    return this.exists && typeof this.value !== 'object' ? String(this.value) : undefined
  }

  get flag(): boolean | undefined {
    return this.text === 'true' || this.text === 'false' ? this.text === 'true' : undefined
  }

  /** A description in Markdown, as one short line of plain text. */
  get help(): string | undefined {
    const { helpLength } = limits.description
    const plain = (this.text ?? '')
      .slice(0, helpLength * 4)
      .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
      .replace(/<\/?(?:p|br|b|i|a|ul|li|code|strong|em)\b[^<>]*>/gi, ' ')
      .replace(/\*\*|`/g, '')
      .replace(/\s+/g, ' ')
      .trim()
    return plain.length > helpLength ? `${plain.slice(0, helpLength - 1)}…`.toWellFormed() : plain || undefined
  }

  /** As RFC 6901 has it. */
  get pointer(): string {
    return this.parent ? `${this.parent.pointer}/${this.key.replaceAll('~', '~0').replaceAll('/', '~1')}` : '#'
  }

  get members(): Place[] {
    return this.isObject ? Object.keys(this.value as object).map((key) => this.at(key)) : []
  }

  get items(): Place[] {
    return Array.isArray(this.value) ? this.value.map((item, index) => new Place(item, this, String(index))) : []
  }

  get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? [])
  }

  at(key: string): Place {
    const { value } = this
    const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    return new Place(has ? (value as Record<string, unknown>)[key] : undefined, this, key)
  }

  or(other: Place): Place {
    return this.exists ? this : other
  }
}
