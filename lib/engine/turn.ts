import type { EngineLimits } from '../limits'
import type { Plan } from '../workflow/plan'
import type { Effect, EngineEvent, Happening } from './messages'
import { copyScope, type OpenStep, type RequestState, type Scope } from './state'

/** A scope, with what the stored tree leaves out: its plan and the way up. */
export interface Frame {
  scope: Scope
  plan: Plan
  parent: Place | null
}

/** An open step and where it stands. */
export interface Place {
  frame: Frame
  step: OpenStep
}

/** The workspace of one `advance`: a copy of the state to change, and what has come of that so far. */
export class Turn {
  readonly state: RequestState
  readonly root: Frame
  readonly events: EngineEvent[] = []
  effects: Effect[] = []
  /** The scopes that may have something to do, served in turn. */
  readonly agenda = new Set<Frame>()
  readonly #places = new Map<number, Place>()

  constructor(
    plan: Plan,
    before: RequestState,
    readonly now: number,
    readonly limits: EngineLimits,
  ) {
    this.state = { ...before, root: copyScope(before.root) }
    this.root = this.#enter({ scope: this.state.root, plan, parent: null })
  }

  emit(happening: Happening): void {
    this.events.push({ ...happening, at: this.now })
  }

  placeOf(step: number): Place | undefined {
    return this.#places.get(step)
  }

  places(): Place[] {
    return [...this.#places.values()]
  }

  addStep(place: Place): void {
    place.frame.scope.steps.push(place.step)
    this.#places.set(place.step.number, place)
  }

  removeStep({ frame, step }: Place): void {
    frame.scope.steps = frame.scope.steps.filter((open) => open !== step)
    this.#places.delete(step.number)
    this.agenda.add(frame)
  }

  #enter(frame: Frame): Frame {
    if (this.state.hasBacklog) this.agenda.add(frame)
    for (const step of frame.scope.steps) {
      const place = { frame, step }
      this.#places.set(step.number, place)
      for (const scope of step.children ?? []) this.#enter({ scope, plan: frame.plan, parent: place })
    }
    return frame
  }
}
