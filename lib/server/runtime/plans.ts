import { LRUCache } from 'lru-cache'
import { type FrozenWorkflow, Plan } from '../../workflow/plan'
import { fromColumn } from '../db/text'
import type { Db } from '../db/types'

const PLANS_KEPT = 200

/** The plans of published versions. A version never changes, so a plan never goes stale. */
export class Plans {
  readonly #cache = new LRUCache<string, Plan>({ max: PLANS_KEPT })

  constructor(readonly db: Db) {}

  async get(workflowKey: string, number: number): Promise<Plan> {
    const name = `${workflowKey}@${number}`
    let plan = this.#cache.get(name)
    if (!plan) {
      const version = await this.db.version.findUniqueOrThrow({
        where: { workflowKey_number: { workflowKey, number } },
      })
      const frozen = fromColumn<FrozenWorkflow>(version.content)
      const called = new Map<string, Plan>()
      for (const [key, pinned] of Object.entries(frozen.calls)) called.set(key, await this.get(key, pinned.version))
      plan = new Plan(frozen, number, called)
      this.#cache.set(name, plan)
    }
    return plan
  }
}
