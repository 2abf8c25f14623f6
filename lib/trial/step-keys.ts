// A step's number depends on timing. Its key does not, so it finds the same step in another run.
// `orders#1/3:pay#2` is the second visit to `pay`, in the iteration with index 3 of the first visit to `orders`.

export interface StepPosition {
  step: number
  node: string
  kind: string
  /** Set inside a sub-workflow. */
  within?: string | null
  parent?: number
  iteration?: number
}

/** Marks a node of a sub-workflow, whose id means something else than the same id in its caller. */
const FOREIGN = '~'

export class StepKeys {
  /** By step: what the keys of the steps under it start with. */
  readonly #scopes = new Map<number, (iteration: number) => string>()
  readonly #visits = new Map<string, number>()

  /** Takes the steps in the order that they started. */
  next({ step, node, kind, within, parent = 0, iteration = 0 }: StepPosition): string {
    const scope = this.#scopes.get(parent)?.(iteration) ?? ''
    const place = `${scope}${within ? FOREIGN : ''}${node}`
    const visit = (this.#visits.get(place) ?? 0) + 1
    const key = `${place}#${visit}`
    this.#visits.set(place, visit)
    // A sync block leaves no mark, so a node is the same inside one and out.
    this.#scopes.set(step, kind === 'sync' ? () => scope : (inner) => `${key}/${inner}:`)
    return key
  }
}

export function renameInKey(key: string, renamed: ReadonlyMap<string, string>): string {
  return key.replace(/(?<=^|:)[^:#/]+(?=#)/g, (node) => renamed.get(node) ?? node)
}
