// Chooses the steps that the Progress Path shows: the top level, and one iteration of each loop.
import { limits } from '../../../limits'
import type { Db, Prisma } from '../../db/types'
import { type StepRow, withoutValues } from './steps'
import type { Unfolded } from './views'

export const OPEN = ['running', 'waiting', 'blocked']

/** By step number, the iteration to show. Null leaves the choice to us. */
export type Picks = Map<number, number | null>

/** One iteration of a loop, or the inside of another step. At the top level, `parent` is 0. */
type Scope = Pick<StepRow, 'parent' | 'iteration'>

export type Tally = Pick<StepRow, 'parent' | 'node' | 'status' | 'ports'> & { count: number }

interface Listing {
  steps: StepRow[]
  earlier: Tally[]
}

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
  ): Promise<Listing & { unfolded: Map<number, Unfolded> }> {
    const [failedIn, openIn] = [this.#iterationsWith(failed), this.#iterationsWith(open)]
    const interest = ({ number }: StepRow): number =>
      picks.has(number) ? 2 : Number(failedIn.has(number) || openIn.has(number))
    const steps: StepRow[] = []
    const earlier: Tally[] = []
    const unfolded = new Map<number, Unfolded>()

    for (let scopes = [{ parent: 0, iteration: 0 }]; scopes.length > 0; ) {
      const { steps: level, earlier: leftOut } = await this.#list(scopes)
      steps.push(...level)
      earlier.push(...leftOut)

      const containers = level.filter(hasInside).sort((left, right) => interest(right) - interest(left))
      scopes = []
      for (const container of containers.slice(0, limits.progressContainersPerLevel)) {
        const { number, itemCount, iterationsStarted } = container
        const picked = picks.get(number)
        const marks = { failed: failedIn.get(number) ?? [], open: openIn.get(number) ?? [] }
        if (iterationsStarted !== null && failed.length >= limits.progressMarks) {
          const further = await this.#failuresFrom({ parent: number, iteration: picked ?? 0 })
          marks.failed = this.#iterationsWith([...failed, ...further]).get(number) ?? []
        }
        const lastOfWhile = itemCount === null ? (iterationsStarted ?? 1) - 1 : 0
        const iteration = picked ?? marks.failed[0] ?? marks.open[0] ?? lastOfWhile
        unfolded.set(number, { iteration, ...marks })
        scopes.push({ parent: number, iteration })
      }
    }
    return { steps: steps.sort((left, right) => left.number - right.number), earlier, unfolded }
  }

  /** So that a loop's next failure is known, however many came before it in the request. */
  async #failuresFrom(scope: Scope): Promise<StepRow[]> {
    const [first] = await this.find(scope, 'asc', 1)
    return first ? this.locate({ status: { in: ['failed', 'blocked'] }, number: { gte: first.number } }) : []
  }

  /** Newest first. Where the scopes hold too many steps, each gets an equal share. */
  async #list(scopes: Scope[]): Promise<Listing> {
    const all = await this.find({ OR: scopes }, 'desc', limits.progressSteps + 1)
    if (all.length <= limits.progressSteps) return { steps: all, earlier: [] }

    const share = Math.floor(limits.progressSteps / scopes.length)
    const listing: Listing = { steps: [], earlier: [] }
    for (const scope of scopes) {
      const latest = scopes.length === 1 ? all.slice(0, share) : await this.find(scope, 'desc', share)
      const older = { ...scope, number: { lt: latest.at(-1)?.number ?? 0 } }
      listing.steps.push(...latest, ...(await this.find({ ...older, status: { in: OPEN } }, 'desc', share)))
      listing.earlier.push(...(await this.#tally({ ...older, status: { notIn: OPEN } })))
    }
    return listing
  }

  async #tally(where: Prisma.StepWhereInput): Promise<Tally[]> {
    const groups = await this.db.step.groupBy({
      by: ['parent', 'node', 'status', 'ports'],
      where: { requestId: this.requestId, ...where },
      _count: true,
      orderBy: { _max: { number: 'asc' } },
    })
    return groups.map(({ _count, ...group }) => ({ ...group, count: _count }))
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
