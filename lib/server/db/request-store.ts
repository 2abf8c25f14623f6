// A request as it is stored, and how it is loaded.

import sql from 'sql-template-tag'
import { type EngineEvent, mapValues, type RequestState, type Standing } from '../../engine'
import type { StartLimit } from '../../workflow/settings'
import { Doorway } from '../doorway'
import type { Postage } from '../mail/notices'
import type { Application } from './admission-queue'
import type { Driver, Due } from './driver'
import { SharedCommits } from './shared-commits'
import { fromColumn } from './text'
import type { Db, Transaction } from './types'
import { type Packed, ValueStore } from './value-store'

export interface StoredRequest {
  state: RequestState
  /** 0 for a request that is not written yet. */
  revision: number
  /** Whether it is counted among the requests that its workflow runs at once, or queued to be. */
  holdsPlace: boolean
  /** Whether it has ever asked a person or been blocked. */
  hasWaited?: boolean
  values: ValueStore
}

/** What only a new request has. */
export interface Creation {
  /** With this, it is queued and not yet started. */
  application?: Application
  origin?: { originId: string; originKind: string }
  /** The uploads that its values name. */
  files?: string[]
  startLimit?: StartLimit
  expiresAt?: Date
  traceParent?: string
  /** Writes what must exist exactly if the commit does. By throwing, it prevents that. */
  alongside?: (transaction: Transaction, requestId: string) => Promise<void>
}

export interface Change extends Creation {
  state: RequestState
  events: EngineEvent[]
  standing: Standing
  /** As the revision that was read left it. */
  wasDue: Due
  at: number
  /** For the work that this change launches. */
  leaseUntil: number
  /** Kept with a new request, or with the task that was answered. */
  idempotencyKey?: string
  /** Absent for a request that only joins its queue. */
  postage?: Postage
}

/** The ways to the database. */
export interface Storage {
  db: Db
  driver: Driver
  sharedCommits: SharedCommits
  doorway: Doorway
}

export function storageOf(db: Db, driver: Driver): Storage {
  const doorway = new Doorway()
  return { db, driver, doorway, sharedCommits: new SharedCommits(db, driver, doorway) }
}

interface OutlineRow {
  revision: number
  hasWaited: boolean
  state: string
  place: number | null
}

/** The state with its values left packed, for those who only look at where the request stands. */
export async function loadOutline({ driver }: Storage, id: string): Promise<Omit<StoredRequest, 'values'> | null> {
  // One statement, so that the state is the one that belongs to the revision.
  const [row] = await driver.read<OutlineRow>(sql`
    SELECT r."revision", r."hasWaited", d."state", a."number" AS "place" FROM "Request" r
    JOIN "RequestData" d ON d."requestId" = r."id" LEFT JOIN "Admission" a ON a."requestId" = r."id"
    WHERE r."id" = ${id}`)
  if (!row) return null
  const { revision, hasWaited } = row
  return { state: fromColumn<RequestState>(row.state), revision, holdsPlace: row.place !== null, hasWaited }
}

export async function loadRequest(storage: Storage, id: string): Promise<StoredRequest | null> {
  const outline = await loadOutline(storage, id)
  if (!outline) return null

  const values = new ValueStore(id)
  const unpack = await values.load(storage.db, valuesIn(outline.state))
  try {
    return { ...outline, state: mapValues(outline.state, (value, slot) => unpack(value as Packed, slot)), values }
  } catch (error) {
    // A purge or an erasure may have deleted values since the state was read.
    if ((await loadOutline(storage, id))?.revision === outline.revision) throw error
    return loadRequest(storage, id)
  }
}

export function packState(state: RequestState, values: ValueStore): RequestState {
  return mapValues(state, (value, slot) => (slot ? values.packGrowing(value, slot) : values.pack(value)))
}

export function valuesIn(packedState: RequestState): Packed[] {
  const packed: Packed[] = []
  mapValues(packedState, (value) => packed.push(value as Packed))
  return packed
}
