import type { Doorway } from '../doorway'
import type { Driver, RequestRows } from './driver'
import type { Db } from './types'

const MOST_IN_ONE = 64
/** While one waits for the disk or for a lock, another can be on its way. */
export const SHARED_AT_ONCE = 2

interface Waiting {
  rows: RequestRows
  resolve(isWritten: boolean | Promise<boolean>): void
  reject(error: unknown): void
}

/**
 * Requests that are ready at the same moment go to the disk in one commit. None waits for company: they only gather
 * during the doorway's pause, which is usually one turn of the event loop, or while earlier commits are under way.
 */
export class SharedCommits {
  readonly #waiting: Waiting[] = []
  #underWay = 0
  #isPlanned = false

  constructor(
    readonly db: Db,
    readonly driver: Driver,
    readonly doorway: Doorway,
  ) {}

  /** Resolves once the rows are on disk, or with false if the driver left them out. */
  write(rows: RequestRows): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ rows, resolve, reject })
      this.#plan()
    })
  }

  #plan(): void {
    if (this.#isPlanned || this.#underWay === SHARED_AT_ONCE || this.#waiting.length === 0) return
    this.#isPlanned = true
    this.doorway.pause().then(() => {
      this.#isPlanned = false
      void this.#commit(this.#waiting.splice(0, MOST_IN_ONE))
      this.#plan()
    })
  }

  async #commit(group: Waiting[]): Promise<void> {
    this.#underWay++
    try {
      const written = await this.driver.write(group.map(({ rows }) => rows))
      // One that is locked or faulty must neither hold the others up nor take them along.
      for (const { rows, resolve } of group) resolve(written ? written.has(rows.id) : this.#writeAlone(rows))
    } catch (error) {
      for (const { reject } of group) reject(error)
    } finally {
      this.#underWay--
      this.#plan()
    }
  }

  #writeAlone(rows: RequestRows): Promise<boolean> {
    return this.db.$transaction((transaction) => this.driver.writeIn(transaction, rows))
  }
}
