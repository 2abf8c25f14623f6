import { limits } from '../../limits'

interface InLine {
  since: number
  admit(): void
}

/**
 * New requests are taken a few at a time, and the others stand in line. That keeps each turn of the event loop short,
 * so that open requests and pages go on, and the line tells when more is coming than this process can take.
 */
export class Intake {
  readonly #line: InLine[] = []
  #underWay = 0

  get isOverloaded(): boolean {
    const [first] = this.#line
    if (!first) return false
    return this.#line.length >= limits.intake.inLine || performance.now() - first.since > limits.intake.waitMs
  }

  async inTurn<Result>(take: () => Promise<Result>): Promise<Result> {
    if (this.#underWay < limits.intake.atOnce) this.#underWay++
    else await new Promise<void>((admit) => this.#line.push({ since: performance.now(), admit }))
    try {
      return await take()
    } finally {
      const next = this.#line.shift()
      if (next) next.admit()
      else this.#underWay--
    }
  }
}
