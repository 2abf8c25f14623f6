// What Camunda, Flowable and their kin add to an element, as attributes or as extension elements.
import { type Element, type Extension, type Model, typeOf } from './model'
import { oneLine } from './names'

/** They tune an engine, or serve its modeller, and change nothing of what a process does. */
const INERT =
  /^(async\w*|exclusive|jobPriority|taskPriority|historyTimeToLive|versionTag|modelerTemplate\w*|isStartableInTasklist|userTask|formFieldValidation)$/

export class EngineSettings {
  readonly #attributes = new Map<string, string>()
  readonly #extensions: Set<Extension>

  constructor({ enginePrefixes }: Model, { $attrs = {}, extensionElements }: Element) {
    const counts = ($type: string): boolean =>
      enginePrefixes.has($type.split(':')[0] as string) && !INERT.test(typeOf({ $type }))
    for (const [$type, value] of Object.entries($attrs)) {
      if (counts($type) && value.trim()) this.#attributes.set(typeOf({ $type }), value.trim())
    }
    this.#extensions = new Set(extensionElements?.values?.filter(({ $type }) => counts($type)))
  }

  /** Gives an attribute, which is then no longer among the rest. */
  take(name: string): string | undefined {
    const value = this.#attributes.get(name)
    this.#attributes.delete(name)
    return value
  }

  /** Makes the attributes of an extension element available to `take`. */
  unpack(type: string): this {
    for (const extension of this.extensions(type)) {
      for (const [name, value] of attributesOf(extension)) this.#attributes.set(name, value)
      this.drop(extension)
    }
    return this
  }

  extensions(type: string): Extension[] {
    return [...this.#extensions].filter((extension) => typeOf(extension) === type)
  }

  drop(extension: Extension): void {
    this.#extensions.delete(extension)
  }

  /** What has not been taken, as something to do. */
  rest(): string[] {
    const written = [
      ...[...this.#attributes].map(([name, value]) => `${name}="${value}"`),
      ...[...this.#extensions].map(describe),
    ]
    return written.length > 0 ? [`Carry over what matters of its engine's settings: ${written.join('; ')}`] : []
  }
}

export function attributesOf(extension: Extension): Map<string, string> {
  const entries = Object.entries(extension).filter(([name]) => !/^(\$|xmlns)/.test(name))
  return new Map(entries.map(([name, value]) => [name, String(value)]))
}

function describe(extension: Extension): string {
  const attributes = [...attributesOf(extension)].map(([name, value]) => `${name}="${value}"`)
  const inside = [...(extension.$children ?? []).map(describe), oneLine(extension.$body ?? '')].filter(Boolean)
  return [typeOf(extension), ...attributes, ...(inside.length > 0 ? [`(${inside.join(', ')})`] : [])].join(' ')
}
