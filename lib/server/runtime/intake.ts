import { limits } from '../../limits'

interface Line {
  waiting: { since: number; admit(): void }[]
  underWay: number
}

/**
 * New requests are taken so many at a time, and the others stand in line. That bounds each turn of the event loop,
 * so that open requests and pages go on, and a long line tells when more is coming than this process can take.
 * Each workflow has its own, and they are served in turn, so one that is flooded or stuck keeps no other out.
 */
export class Intake {
  /** The one that was served last is at the end. */
  readonly #lines = new Map<string, Line>()
  #waiting = 0
  #underWay = 0

  isOverloadedFor(workflow: string): boolean {
    const first = this.#lines.get(workflow)?.waiting[0]
    if (!first) return false
    return this.#waiting >= limits.intake.inLine || performance.now() - first.since > limits.intake.waitMs
  }

  async inTurn<Result>(workflow: string, take: () => Promise<Result>): Promise<Result> {
    const line = this.#lines.get(workflow) ?? { waiting: [], underWay: 0 }
    this.#lines.set(workflow, line)
    this.#waiting++
    await new Promise<void>((admit) => {
      line.waiting.push({ since: performance.now(), admit })
      this.#moveOn()
    })
    try {
      return await take()
    } finally {
      this.#underWay--
      if (--line.underWay === 0 && line.waiting.length === 0) this.#lines.delete(workflow)
      this.#moveOn()
    }
  }

  #moveOn(): void {
    // A line that is served goes to the back, and this loop comes to it again.
    for (const [workflow, line] of this.#lines) {
      if (this.#underWay === limits.intake.atOnce) return
      const next = line.underWay < limits.intake.atOncePerWorkflow && line.waiting.shift()
      if (!next) continue
      this.#waiting--
      this.#underWay++
      line.underWay++
      this.#lines.delete(workflow)
      this.#lines.set(workflow, line)
      next.admit()
    }
  }
}
