import { LRUCache } from 'lru-cache'
import { isWorking, openSteps } from '../../engine'
import { limits } from '../../limits'
import { type Json, measure } from '../../value'
import type { StoredRequest } from '../db/request-store'

/** What a request counts as, apart from its values. */
const OVERHEAD_BYTES = 8 * 1024

/**
 * Keeps the requests that will soon be back: those with work under way, and those in a loop, whose every iteration
 * would otherwise read the whole list again. Others, however many wait for people or time, take no memory.
 */
export class ActiveRequests {
  readonly #cache = new LRUCache<string, StoredRequest>({
    maxSize: limits.activeRequests.bytes,
    ttl: limits.activeRequests.ms,
    ttlAutopurge: true,
  })

  get(id: string): StoredRequest | undefined {
    return this.#cache.get(id)
  }

  forget(id: string): void {
    this.#cache.delete(id)
  }

  offer(request: StoredRequest): void {
    const { facts, root, hasBacklog } = request.state
    const steps = [...openSteps(root)]
    if (!hasBacklog && !steps.some((step) => step.loop || isWorking(step))) return

    const values: Json[] = [
      root.input ?? null,
      ...Object.values(root.outputs),
      ...steps.map(({ loop }) => loop?.items ?? null),
    ]
    const size = [...new Set(values)].reduce<number>((sum, value) => sum + measure(value).size, OVERHEAD_BYTES)
    // One that is larger than the whole allowance is still worth keeping, alone.
    this.#cache.set(facts.id, request, { size: Math.min(size, limits.activeRequests.bytes) })
  }
}
