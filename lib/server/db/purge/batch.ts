import type { Eraser } from '../../../engine/purge/eraser'
import type { Json } from '../../../value'
import { fromColumn, toColumn } from '../text'
import { saveValues, ValueStore } from '../value-store'
import type { Reach } from './reach'

/** One batch of rows, on its way through an eraser. */
export class Batch {
  readonly #values: ValueStore
  #unpacked = new Map<string | null, Json>()

  constructor(
    readonly reach: Reach,
    readonly erase: Eraser,
  ) {
    this.#values = new ValueStore(reach.requestId)
  }

  async load(columns: (string | null)[]): Promise<void> {
    const distinct = [...new Set(columns)]
    const values = await this.#values.read(this.reach.transaction, distinct)
    this.#unpacked = new Map(distinct.map((column, index) => [column, values[index] ?? null]))
  }

  /** These two give the column's new text, or undefined if it stays as it is. */
  packed<Value>(column: string | null, change: (value: Value) => Value): string | undefined {
    const before = this.#unpacked.get(column) ?? null
    const after = before === null ? null : (change(before as Value) as Json)
    return after === before ? undefined : (toColumn(this.#values.pack(after)) as string)
  }

  plain<Value>(column: string | null, change: (value: Value) => Value): string | undefined {
    const after = column === null ? null : toColumn(change(fromColumn<Value>(column)))
    return after === column ? undefined : (after as string)
  }

  save(): Promise<void> {
    return saveValues(this.reach.transaction, this.#values.takeUnsaved())
  }
}
