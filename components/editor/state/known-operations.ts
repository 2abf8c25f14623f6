// The operations that a draft names. A connection can have thousands, so each is fetched when it comes to be named.
import type { CheckReport, Problem } from '@/lib/checks'
import { type Operation, type Operations, operationKeyOf, operationKeysIn } from '@/lib/nodes/call/operation'
import { hasCode } from '@/lib/queries/client'
import { isEqual, type Json, own } from '@/lib/value'
import { nameOf, type WorkflowFile } from '@/lib/workflow/file'

type Fetch = (connection: string, id: string) => Promise<Operation>

export class KnownOperations {
  /** Replaced only when it changes, since much is worked out from it. */
  found: Operations = {}
  readonly #lacking = new Map<string, 'absent' | 'unreachable'>()
  readonly #fetching = new Map<string, Promise<void>>()

  constructor(private readonly fetch: Fetch) {}

  /** Whether each operation of the file has been asked for, and the answer is in. */
  covers({ nodes }: WorkflowFile): boolean {
    return operationKeysIn(nodes).every((key) => this.#isSettled(key))
  }

  async complete({ nodes }: WorkflowFile): Promise<void> {
    const unsettled = operationKeysIn(nodes).filter((key) => !this.#isSettled(key))
    await Promise.all(unsettled.map((key) => this.#fetching.get(key) ?? this.#load(key)))
  }

  /** Asks for those of the file again, and says whether it has any. The rest are forgotten, or undo would show old ones. */
  async refresh({ nodes }: WorkflowFile): Promise<boolean> {
    const keys = new Set(operationKeysIn(nodes))
    for (const key of [...Object.keys(this.found), ...this.#lacking.keys()])
      if (!keys.has(key)) this.learn(key, undefined)
    await Promise.all([...keys].map((key) => this.#load(key)))
    return keys.size > 0
  }

  learn(key: string, operation: Operation | undefined): void {
    this.#lacking.delete(key)
    const { [key]: held = null, ...others } = this.found
    if (isEqual(held as Json, (operation ?? null) as Json)) return
    this.found = operation ? { ...others, [key]: operation } : others
  }

  /** The checks take an operation that they are not given for one that does not exist. */
  amend(report: CheckReport, { nodes }: WorkflowFile): CheckReport {
    const problems = report.problems.flatMap((problem): Problem | [] => {
      const node = problem.code === 'operation' && nodes.find(({ id }) => id === problem.node)
      const key = node && operationKeyOf(node.config)
      if (!key || own(this.found, key) || this.#lacking.get(key) === 'absent') return problem
      const message = `The operation of "${nameOf(node)}" could not be loaded. Check your connection.`
      return this.#lacking.has(key) && problem.setting === 'operation' ? { ...problem, message } : []
    })
    return { ...report, problems }
  }

  #isSettled(key: string): boolean {
    return Object.hasOwn(this.found, key) || this.#lacking.has(key)
  }

  #load(key: string): Promise<void> {
    const [connection = '', ...id] = key.split('/')
    const fetching: Promise<void> = this.fetch(connection, id.join('/'))
      .catch((error) => (hasCode(error, 'not_found') ? ('absent' as const) : ('unreachable' as const)))
      .then((answer) => {
        // A later question has a later answer.
        if (this.#fetching.get(key) !== fetching) return this.#fetching.get(key)
        this.#fetching.delete(key)
        if (answer === 'unreachable' && own(this.found, key)) return
        this.learn(key, typeof answer === 'string' ? undefined : answer)
        if (typeof answer === 'string') this.#lacking.set(key, answer)
      })
    this.#fetching.set(key, fetching)
    return fetching
  }
}
