import sql from 'sql-template-tag'
import type { Driver } from '../db/driver'

/** A count is used for this long, so the limit can be passed by what starts in that time. */
const FRESH_MS = 1000
/** Counting stops at this many times the limit, so that it stays quick after a long outage. */
const COUNTED_LIMITS = 5

/** The requests that could go on, and wait for a process to get round to them. */
export class Backlog {
  #countedAt = -Infinity
  #counting: Promise<Set<string>> | undefined

  constructor(
    readonly driver: Driver,
    readonly limit: number,
  ) {}

  /** It goes by workflow, so that one which is flooded, or whose service is slow, keeps no other from starting. */
  async isFullFor(workflow: string): Promise<boolean> {
    if (!this.#counting || performance.now() - this.#countedAt > FRESH_MS) {
      this.#countedAt = performance.now()
      this.#counting = this.#findFull()
    }
    return (await this.#counting).has(workflow)
  }

  async #findFull(): Promise<Set<string>> {
    const most = COUNTED_LIMITS * this.limit
    const now = new Date()
    const full = await this.driver.read<{ workflowKey: string }>(sql`
      SELECT "workflowKey" FROM (
        SELECT * FROM (SELECT "workflowKey" FROM "Request" WHERE "workAt" <= ${now} ORDER BY "workAt" LIMIT ${most}) AS work
        UNION ALL
        SELECT * FROM (SELECT "workflowKey" FROM "Request" WHERE "wakeAt" <= ${now} ORDER BY "wakeAt" LIMIT ${most}) AS wake
      ) AS due GROUP BY "workflowKey" HAVING count(*) >= ${this.limit}`)
    return new Set(full.map(({ workflowKey }) => workflowKey))
  }
}
