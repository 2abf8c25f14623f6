import sql from 'sql-template-tag'
import type { Driver } from '../db/driver'

/** A count is used for this long after it has ended, so the limit can be passed by what starts in that time. */
const FRESH_MS = 1000
/** Counting stops at this many times the limit, so that it stays quick after a long outage. */
const COUNTED_LIMITS = 3

/** The requests that could go on, and wait for a process to get round to them. */
export class Backlog {
  #full = new Set<string>()
  #staleAt = 0

  constructor(
    readonly driver: Driver,
    readonly limit: number,
  ) {}

  /** It goes by workflow, so that one which is flooded, or whose service is slow, keeps no other from starting. */
  async isFullFor(workflow: string): Promise<boolean> {
    if (performance.now() > this.#staleAt) {
      // Others go by the last count meanwhile.
      this.#staleAt = Infinity
      try {
        this.#full = await this.#findFull()
      } finally {
        this.#staleAt = performance.now() + FRESH_MS
      }
    }
    return this.#full.has(workflow)
  }

  async #findFull(): Promise<Set<string>> {
    const most = COUNTED_LIMITS * this.limit
    const now = new Date()
    const full = await this.driver.read<{ workflowKey: string }>(sql`
      WITH work AS (SELECT "workflowKey" FROM "Request" WHERE "workAt" <= ${now} ORDER BY "workAt" LIMIT ${most}),
        wake AS (SELECT "workflowKey", "workAt" FROM "Request" WHERE "wakeAt" <= ${now} ORDER BY "wakeAt" LIMIT ${most})
      SELECT "workflowKey" FROM (SELECT * FROM work UNION ALL SELECT "workflowKey" FROM wake WHERE "workAt" IS NULL) AS due
      GROUP BY "workflowKey" HAVING count(*) >= ${this.limit}`)
    return new Set(full.map(({ workflowKey }) => workflowKey))
  }
}
