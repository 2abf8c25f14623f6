// Chooses the steps that the Progress Path shows: the top level, and one iteration of each loop.
import { limits } from '../../../limits'
import type { Db, Prisma } from '../../db/types'
import { type StepRow, withoutValues } from './steps'
import type { Unfolded } from './views'

export const OPEN = ['running', 'waiting', 'blocked']

/** By step number, the iteration to show. Null leaves the choice to us. */
export type Picks = Map<number, number | null>

export class StepTree {
  readonly #known = new Map<number, StepRow>()

  constructor(
    readonly db: Db,
    readonly requestId: string,
  ) {}

  async find(where: Prisma.StepWhereInput, order: 'asc' | 'desc', take: number): Promise<StepRow[]> {
    const { requestId } = this
    const rows = await this.db.step.findMany({
      where: { requestId, ...where },
      omit: withoutValues,
      orderBy: { number: order },
      take,
    })
    for (const row of rows) this.#known.set(row.number, row)
    return rows
  }

  /** Like `find`, oldest first, and also fetches the steps that these run under. */
  async locate(where: Prisma.StepWhereInput): Promise<StepRow[]> {
    const rows = await this.find(where, 'asc', limits.progressMarks)
    for (let level = rows; level.length > 0; ) {
      const missing = [...new Set(level.map(({ parent }) => parent))].filter(
        (number) => number !== 0 && !this.#known.has(number),
      )
      if (missing.length > 0) await this.find({ number: { in: missing } }, 'asc', missing.length)
      level = [...new Set(level.flatMap(({ parent }) => this.#known.get(parent) ?? []))]
    }
    return rows
  }

  /** For a located step: the steps that it runs under, outermost first, with the iteration that leads to it. */
  trailOf(step: StepRow): { container: StepRow; iteration: number }[] {
    const container = this.#known.get(step.parent)
    return container ? [...this.trailOf(container), { container, iteration: step.iteration }] : []
  }

  async unfold(
    picks: Picks,
    { failed, open }: Record<'failed' | 'open', StepRow[]>,
    hasInside: (step: StepRow) => boolean,
  ): Promise<{ steps: StepRow[]; unfolded: Map<number, Unfolded> }> {
    const [failedIn, openIn] = [this.#iterationsWith(failed), this.#iterationsWith(open)]
    const interest = ({ number }: StepRow): number =>
      picks.has(number) ? 2 : Number(failedIn.has(number) || openIn.has(number))
    const steps = new Set<StepRow>()
    const unfolded = new Map<number, Unfolded>()

    for (let scopes = [{ parent: 0, iteration: 0 }]; scopes.length > 0; ) {
      const latest = await this.find({ OR: scopes }, 'desc', limits.progressSteps)
      const isInScopes = (step: StepRow): boolean =>
        scopes.some(({ parent, iteration }) => parent === step.parent && iteration === step.iteration)
      const olderOpen = open.filter((step) => isInScopes(step) && !latest.some(({ number }) => number === step.number))
      const level = [...latest, ...olderOpen]
      for (const step of level) steps.add(step)

      const containers = level.filter(hasInside).sort((left, right) => interest(right) - interest(left))
      scopes = containers
        .slice(0, limits.progressContainersPerLevel)
        .map(({ number, itemCount, iterationsStarted }) => {
          const marks = { failed: failedIn.get(number) ?? [], open: openIn.get(number) ?? [] }
          const lastOfWhile = itemCount === null ? (iterationsStarted ?? 1) - 1 : 0
          const iteration = picks.get(number) ?? marks.failed[0] ?? marks.open[0] ?? lastOfWhile
          unfolded.set(number, { iteration, ...marks })
          return { parent: number, iteration }
        })
    }
    return { steps: [...steps].sort((left, right) => left.number - right.number), unfolded }
  }

  /** By container, the iterations that hold any of these steps, in order. */
  #iterationsWith(steps: StepRow[]): Map<number, number[]> {
    const found = new Map<number, Set<number>>()
    for (const { container, iteration } of steps.flatMap((step) => this.trailOf(step))) {
      found.set(container.number, (found.get(container.number) ?? new Set<number>()).add(iteration))
    }
    return new Map(
      [...found].map(([number, iterations]) => [number, [...iterations].sort((left, right) => left - right)]),
    )
  }
}
