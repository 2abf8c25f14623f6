import type { EngineLimits } from '../limits'
import type { Plan } from '../workflow/plan'
import { type Frame, isLive, type Place } from './frames'
import type { Effect, EngineEvent, Happening, Installation } from './messages'
import { copyScope, type RequestState, type Scope } from './state'

/** The workspace of one `advance`: a copy of the state to change, and what has come of that so far. */
export class Turn {
  readonly state: RequestState
  readonly root: Frame
  readonly limits: EngineLimits
  readonly events: EngineEvent[] = []
  effects: Effect[] = []
  /** The scopes that may have something to do, served in turn. */
  readonly agenda = new Set<Frame>()
  /** The Purge steps that have yet to wipe, even if they have been cancelled meanwhile. */
  readonly purging = new Set<Place>()
  /** The operations that expressions have taken. */
  readonly meter = { spent: 0 }
  readonly #frames: Frame[] = []
  readonly #places = new Map<number, Place>()

  constructor(
    plan: Plan,
    before: RequestState,
    readonly now: number,
    readonly installation: Installation,
    /** How much more work may be launched. */
    public room = Infinity,
  ) {
    this.limits = installation.limits
    this.state = { ...before, root: copyScope(before.root) }
    this.root = this.#enter({ scope: this.state.root, plan, parent: null })
  }

  emit(happening: Happening): void {
    // The spread comes last, here and for a new step: V8 is many times slower at adding a field to a copy.
    this.events.push({ at: this.now, ...happening })
  }

  placeOf(step: number): Place | undefined {
    return this.#places.get(step)
  }

  places(): Place[] {
    return [...this.#places.values()]
  }

  frames(): Frame[] {
    return this.#frames.filter(isLive)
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

  addScope(parent: Place, scope: Scope): Frame {
    parent.step.children = [...(parent.step.children ?? []), scope]
    const frame = this.#enterChild(parent, scope)
    this.agenda.add(frame)
    return frame
  }

  removeScope({ scope }: Frame, { step }: Place): void {
    step.children = step.children?.filter((child) => child !== scope)
  }

  #enterChild(parent: Place, scope: Scope): Frame {
    const { plan } = parent.frame
    return this.#enter({ scope, parent, plan: scope.calls ? (plan.called.get(scope.calls) as Plan) : plan })
  }

  #enter(frame: Frame): Frame {
    this.#frames.push(frame)
    if (this.state.hasBacklog) this.agenda.add(frame)
    for (const step of frame.scope.steps) {
      const place = { frame, step }
      this.#places.set(step.number, place)
      if (step.purges) this.purging.add(place)
      for (const scope of step.children ?? []) this.#enterChild(place, scope)
    }
    return frame
  }
}
