import type { Json, JsonObject } from '@/lib/value'

/** What a node's expressions would see. A root that is not available there is left out. */
export interface Sample {
  /** `run`: a test reached the node with just this. `pieced`: from pins, other steps of a test, and made-up examples. */
  origin: 'run' | 'pieced'
  data: {
    input: JsonObject
    vars: JsonObject
    steps: JsonObject
    request: JsonObject
    callbacks: JsonObject
    item?: Json
    index?: number
  }
  /** The clock, in epoch milliseconds. */
  now: number
}

/** With no node, it is what the workflow's own settings see. */
export function useSample(_node: string | undefined, _options: { seesIteration?: boolean } = {}): Sample {
  return { origin: 'pieced', data: { input: {}, vars: {}, steps: {}, request: {}, callbacks: {} }, now: 0 }
}
