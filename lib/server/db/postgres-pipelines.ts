import type pg from 'pg'

interface Waiting {
  query: pg.QueryConfig
  resolve(result: pg.QueryResult): void
  reject(error: unknown): void
}

/**
 * Sends all the queries that wait down the next free connection together. One at a time, a connection would answer
 * one in a turn of the event loop, and so the fewer the busier the process is. The pool needs `pipeline: true`.
 */
export class Pipelines {
  readonly #waiting: Waiting[] = []
  #senders = 0
  #unanswered = 0

  constructor(readonly pool: pg.Pool) {}

  get unanswered(): number {
    return this.#unanswered + this.#waiting.length
  }

  query(query: pg.QueryConfig): Promise<pg.QueryResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ query, resolve, reject })
      if (this.#senders < this.pool.options.max) void this.#sendAll()
    })
  }

  async #sendAll(): Promise<void> {
    this.#senders++
    while (this.#waiting.length > 0) {
      try {
        await this.#sendOn(await this.pool.connect())
      } catch (error) {
        for (const { reject } of this.#waiting.splice(0)) reject(error)
      }
    }
    this.#senders--
  }

  async #sendOn(client: pg.PoolClient): Promise<void> {
    const group = this.#waiting.splice(0)
    this.#unanswered += group.length
    let hasFailed = false
    const { stream } = client.connection
    stream.cork()
    const answers = group.map(({ query, resolve, reject }) =>
      client.query(query).then(resolve, (error) => {
        hasFailed = true
        reject(error)
      }),
    )
    stream.uncork()
    await Promise.all(answers)
    this.#unanswered -= group.length
    client.release(hasFailed)
  }
}
