// The steps of a process and the flows between them, in an order that owes nothing to ids or to the order in the file.
import { limits } from '../limits'
import { bodyOf, causeOf, contentOf, type Element, is } from './model'
import { nameOf, titleOf } from './names'

export type Flow = Element & { sourceRef: Element; targetRef: Element }

export class Flows {
  /** Each comes after its sub-process, and a boundary event after its activity. */
  readonly steps: Element[]
  readonly #outgoing = new Map<Element, Flow[]>()
  readonly #incoming = new Map<Element, Flow[]>()
  readonly #boundaries = new Map<Element, Element[]>()
  readonly #ranks: Map<Element, number>

  constructor(process: Element) {
    const content = contentOf(process)
    for (const element of content) {
      if (element.attachedToRef) append(this.#boundaries, element.attachedToRef, element)
      if (!is(element, 'SequenceFlow')) continue
      const flow = element as Flow
      append(this.#outgoing, flow.sourceRef, flow)
      append(this.#incoming, flow.targetRef, flow)
    }
    this.#ranks = this.#rank(content.filter((element) => is(element, 'FlowNode')))
    this.steps = this.#walk(process)
  }

  /** In the order of the file, in which an exclusive gateway tries them. */
  from(step: Element): Flow[] {
    return this.#outgoing.get(step) ?? []
  }

  sortedFrom(step: Element): Flow[] {
    return this.from(step).toSorted(
      (one, other) =>
        this.#compare(one.targetRef, other.targetRef) ||
        compareText(nameOf(one).toLowerCase(), nameOf(other).toLowerCase()) ||
        compareText(bodyOf(one.conditionExpression), bodyOf(other.conditionExpression)),
    )
  }

  into(step: Element): Flow[] {
    return this.#incoming.get(step) ?? []
  }

  boundariesOf(activity: Element): Element[] {
    return (this.#boundaries.get(activity) ?? []).toSorted((one, other) => this.#compare(one, other))
  }

  stepsIn({ flowElements = [] }: Element): Element[] {
    return flowElements.filter((element) => this.#ranks.has(element)).sort((one, other) => this.#compare(one, other))
  }

  /** Plain ones first. */
  startsIn(container: Element): Element[] {
    const starts = this.stepsIn(container).filter((step) => is(step, 'StartEvent'))
    return starts.sort((one, other) => Number(causeOf(one) !== 'none') - Number(causeOf(other) !== 'none'))
  }

  /** With no start event, BPMN starts every step that nothing leads to. */
  unledIn(container: Element): Element[] {
    const startsOtherwise = (step: Element): boolean =>
      is(step, 'BoundaryEvent') || causeOf(step) === 'link' || Boolean(step.triggeredByEvent || step.isForCompensation)
    return this.stepsIn(container).filter((step) => this.into(step).length === 0 && !startsOtherwise(step))
  }

  #compare(one: Element, other: Element): number {
    return (this.#ranks.get(one) ?? 0) - (this.#ranks.get(other) ?? 0)
  }

  /** By name and type. Namesakes are told apart by their neighbours, then by those neighbours' neighbours, and so on. */
  #rank(steps: Element[]): Map<Element, number> {
    let ranks = ranksBy(steps, (step) => `${nameOf(step).toLowerCase()}\n${titleOf(step)}`)
    for (let round = 0; round < limits.bpmn.namesakeDistance; round++) {
      const known = ranks
      const rankOf = (step: Element | undefined): string => String((step && known.get(step)) ?? '').padStart(6)
      const via = (flow: Flow, end: Element): string =>
        `${rankOf(end)} ${flow.sourceRef.default === flow} ${nameOf(flow).toLowerCase()}`
      ranks = ranksBy(steps, (step) =>
        [
          rankOf(step),
          this.from(step)
            .map((flow) => via(flow, flow.targetRef))
            .sort(),
          this.into(step)
            .map((flow) => via(flow, flow.sourceRef))
            .sort(),
          [...(step.flowElements ?? []), ...(this.#boundaries.get(step) ?? [])].map(rankOf).sort(),
          rankOf(step.attachedToRef ?? step.$parent),
        ].join('\n'),
      )
      if (new Set(ranks.values()).size === new Set(known.values()).size) break
    }
    return ranks
  }

  #walk(container: Element): Element[] {
    const found = new Set<Element>()
    const others = this.stepsIn(container).filter((step) => !step.attachedToRef)
    for (const root of [...this.startsIn(container), ...this.unledIn(container), ...others]) {
      const queue = [root]
      for (const step of queue) {
        if (found.has(step)) continue
        found.add(step)
        queue.push(...this.sortedFrom(step).map(({ targetRef }) => targetRef), ...this.boundariesOf(step))
      }
    }
    return [...found].flatMap((step) => [step, ...this.#walk(step)])
  }
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value])
}

function ranksBy(steps: Element[], describe: (step: Element) => string): Map<Element, number> {
  const descriptions = steps.map(describe)
  const ranks = new Map([...new Set(descriptions)].sort().map((description, rank) => [description, rank]))
  return new Map(steps.map((step, index) => [step, ranks.get(descriptions[index] as string) as number]))
}

function compareText(one: string, other: string): number {
  return Number(one > other) - Number(one < other)
}
