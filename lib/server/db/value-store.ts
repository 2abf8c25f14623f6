import { createHash } from 'node:crypto'
import { type Json, type JsonObject, measure, writeJson } from '../../value'
import type { ValueRow } from './driver'
import { cut, isSameSlice, join, type Shape, type Slice } from './slices'
import { fromColumn } from './text'
import type { Transaction } from './types'

/** A value as rows hold it: itself in a list of one, the hash of a large value, or a growing value in slices. */
export type Packed = [Json] | string | Sliced

type Sliced = { shape: Shape; slices: string[]; rest: Packed[] }

interface Growing {
  value: Json
  slices: Slice[]
  packed: Sliced
}

/** A large value, with its large members cut out and named by their hashes. */
type Stored = [shell: Json, members: [key: string, hash: string][]]

const LARGE_VALUE = 1024
const LARGE_MEMBER = 16 * 1024
const HASHES_PER_QUERY = 500

/**
 * Stores each large value of one request once, however many steps, variables and other values hold it.
 * Values are recognised by identity, so one that is merely passed on is neither written nor hashed again.
 */
export class ValueStore {
  readonly #hashOfContainer = new WeakMap<object, string>()
  /** Text cannot be held weakly, so it is remembered for as long as each commit uses it. */
  #hashOfText = new Map<string, string>()
  #hashOfEarlierText = new Map<string, string>()
  #growing = new Map<string, Growing>()
  #earlierGrowing = new Map<string, Growing>()
  #unsaved = new Map<string, string>()

  constructor(readonly requestId: string) {}

  pack(value: Json): Packed {
    return measure(value).size < LARGE_VALUE ? [value] : this.#hashOf(value)
  }

  /** For a value that a loop adds to. Only what is new since the last commit is written. */
  packGrowing(value: Json, slot: string): Packed {
    if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return [value]
    if (this.#knownHashOf(value)) return this.#hashOf(value)

    const earlier = this.#earlierGrowing.get(slot)
    const growing = earlier?.value === value ? earlier : this.#slice(value, earlier)
    this.#growing.set(slot, growing)
    return growing.packed
  }

  #slice(value: Json[] | JsonObject | string, earlier: Growing | undefined): Growing {
    const { shape, slices, rest } = cut(value)
    const hashes = slices.map((slice, index) => {
      const before = earlier?.slices[index]
      return before && isSameSlice(before, slice) ? (earlier.packed.slices[index] as string) : this.#hashOf(slice)
    })
    const packedRest = rest.map((item): Packed => (shape === 'text' ? [item] : this.pack(item)))
    return { value, slices, packed: { shape, slices: hashes, rest: packedRest } }
  }

  /** What was packed since the last time. If these are not written, this store must not be used again. */
  takeUnsaved(): ValueRow[] {
    const rows = [...this.#unsaved].map(([hash, content]) => ({ requestId: this.requestId, hash, content }))
    this.#unsaved = new Map()
    this.#hashOfEarlierText = this.#hashOfText
    this.#hashOfText = new Map()
    this.#earlierGrowing = this.#growing
    this.#growing = new Map()
    return rows
  }

  /** Fetches what these refer to, and gives the function that unpacks them. */
  async load(db: Transaction, packed: Packed[]): Promise<(packed: Packed, slot?: string) => Json> {
    const stored = new Map<string, Stored>()
    const wanted = new Set(packed.flatMap(hashesIn))
    for (let fetched = 0; fetched < wanted.size; ) {
      const hashes = [...wanted].slice(fetched, fetched + HASHES_PER_QUERY)
      fetched += hashes.length
      for (const row of await db.largeValue.findMany({ where: { requestId: this.requestId, hash: { in: hashes } } })) {
        const content = fromColumn<Stored>(row.content)
        stored.set(row.hash, content)
        for (const [, hash] of content[1]) wanted.add(hash)
      }
    }

    const assemble = (hash: string): Json => {
      const content = stored.get(hash)
      if (!content) throw new Error(`Request ${this.requestId} lacks the value ${hash}`)
      const [shell, members] = content
      // Emptied as they are put back, since other values may share this one.
      for (const [key, member] of members.splice(0)) (shell as JsonObject)[key] = assemble(member)
      this.#remember(shell, hash)
      return shell
    }
    const unpack = (item: Packed, slot?: string): Json => {
      if (typeof item === 'string') return assemble(item)
      if (Array.isArray(item)) return item[0]
      const slices = item.slices.map(assemble) as Slice[]
      const value = join(
        item.shape,
        slices,
        item.rest.map((part) => unpack(part)),
      )
      if (slot) this.#earlierGrowing.set(slot, { value, slices, packed: item })
      return value
    }
    return unpack
  }

  /** Reads columns that each hold one packed value. An empty column gives null. */
  async read(db: Transaction, columns: (string | null)[]): Promise<Json[]> {
    const packed = columns.map((column): Packed => fromColumn<Packed>(column) ?? [null])
    const unpack = await this.load(db, packed)
    return packed.map((item) => unpack(item))
  }

  #knownHashOf(value: Json): string | undefined {
    if (typeof value !== 'string') return this.#hashOfContainer.get(value as object)
    return this.#hashOfText.get(value) ?? this.#hashOfEarlierText.get(value)
  }

  #hashOf(value: Json): string {
    let hash = this.#knownHashOf(value)
    if (hash === undefined) {
      const content = writeJson(this.#split(value))
      hash = createHash('sha256').update(content).digest('base64url')
      this.#unsaved.set(hash, content)
    }
    this.#remember(value, hash)
    return hash
  }

  #split(value: Json): Stored {
    if (typeof value !== 'object' || value === null) return [value, []]
    const members: Stored[1] = []
    const cutOut = (member: Json, key: string | number): Json => {
      if (measure(member).size < LARGE_MEMBER) return member
      members.push([String(key), this.#hashOf(member)])
      return null
    }
    const shell = Array.isArray(value)
      ? value.map(cutOut)
      : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, cutOut(member, key)]))
    return [shell, members]
  }

  #remember(value: Json, hash: string): void {
    if (typeof value === 'string') this.#hashOfText.set(value, hash)
    else if (typeof value === 'object' && value !== null) this.#hashOfContainer.set(value, hash)
  }
}

export async function saveValues(transaction: Transaction, rows: ValueRow[]): Promise<void> {
  for (const { requestId, hash, content } of rows) {
    await transaction.$executeRaw`
      INSERT INTO "LargeValue" ("requestId", "hash", "content") VALUES (${requestId}, ${hash}, ${content})
      ON CONFLICT DO NOTHING`
  }
}

/** How the content of a large value ends if no member has been cut out of it. */
export const NO_MEMBERS = ',[]]'

export function membersOf(content: string): string[] {
  return fromColumn<Stored>(content)[1].map(([, hash]) => hash)
}

export function hashesIn(packed: Packed): string[] {
  if (typeof packed === 'string') return [packed]
  return Array.isArray(packed) ? [] : [...packed.slices, ...packed.rest.flatMap(hashesIn)]
}
