// The history of a run that is stored nowhere.
import type { Closing, EngineEvent, StepData, StepError, StepStatus, TaskOpened } from '../engine'
import type { VariableWrite } from '../nodes/reducers'
import type { CallWork, MailWork } from '../nodes/work'
import type { Json } from '../value'
import { StepKeys } from './step-keys'

export interface TracedStep {
  key: string
  number: number
  node: string
  name: string
  kind: string
  /** The sub-workflow that the node belongs to. */
  within?: string
  parent?: number
  iteration?: number
  status: StepStatus
  ports: string[]
  startedAt: number
  /** Its place among all changes of the run: that of its start, and that of its latest change. */
  began: number
  changed: number
  saw?: StepData
  output?: Json
  writes?: VariableWrite[]
  error?: StepError
  reason?: string
  /** What its script wrote to the console. */
  logs?: string
  call?: CallWork
  mail?: MailWork
  /** The tasks that it opened. */
  tasks?: TaskOpened[]
  /** Why a sync block handed its form back. */
  refusal?: StepError
}

export class Trace {
  /** In the order that they started, so a step's number is its place here. */
  readonly steps: TracedStep[] = []
  closing: Closing | undefined
  readonly #keys = new StepKeys()
  readonly #stepOfTask = new Map<string, TracedStep>()
  #changes = 0

  step(number: number): TracedStep {
    return this.steps[number - 1] as TracedStep
  }

  take(event: EngineEvent): void {
    const changed = ++this.#changes
    switch (event.type) {
      case 'step_started': {
        const { type: _, step: number, at: startedAt, ...position } = event
        const key = this.#keys.next(event)
        this.steps.push({ ...position, key, number, startedAt, status: 'running', ports: [], began: changed, changed })
        break
      }
      case 'step_saw':
        this.step(event.step).saw = event.data
        break
      case 'step_changed':
        Object.assign(this.step(event.step), { status: event.status, error: event.error, changed })
        break
      case 'step_ended': {
        const { status, ports = [], output, writes, error, reason } = event
        Object.assign(this.step(event.step), { status, ports, output, writes, error, reason, changed })
        break
      }
      case 'task_opened': {
        const step = this.step(event.step)
        step.tasks ??= []
        step.tasks.push(event)
        this.#stepOfTask.set(event.task, step)
        break
      }
      case 'task_refused':
        Object.assign(this.#stepOfTask.get(event.task) as TracedStep, { refusal: event.error })
        break
      case 'noted':
        if (event.kind === 'logged' && event.step) this.step(event.step).logs = event.text ?? undefined
        break
      case 'request_closed': {
        const { type: _, at: __, ...closing } = event
        this.closing = closing
        break
      }
    }
  }
}

/** The step and all that ran under it. `steps` are in the order that they started. */
export function withStepsUnder(outer: TracedStep, steps: TracedStep[]): TracedStep[] {
  const numbers = new Set([outer.number])
  for (const { number, parent } of steps) if (parent !== undefined && numbers.has(parent)) numbers.add(number)
  return steps.filter(({ number }) => numbers.has(number))
}
