import type { Place } from './frames'
import { endStep } from './lifecycle'
import type { StepEnding } from './messages'
import { type Departure, depart } from './paths'
import { dismissGuard } from './submissions'
import type { Turn } from './turn'

/** Ends a step and sends its path on. */
export function leaveStep(turn: Turn, place: Place, ending: StepEnding, departure: Departure): void {
  endStep(turn, place, ending)
  dismissGuard(turn, place)
  depart(turn, place, departure)
}
