import { behave } from '../behave'
import { resumeJob } from '../jobs'
import { release } from '../lifecycle'
import { pollOf } from '../tasks'
import type { Place, Turn } from '../turn'

/** Fires the timers that are due, oldest first. */
export function wake(turn: Turn): undefined {
  const dueAt = ({ step }: Place): number => step.dueAt ?? Infinity
  const due = turn.places().filter((place) => dueAt(place) <= turn.now)

  for (const place of due.sort((left, right) => dueAt(left) - dueAt(right))) {
    const { step } = place
    const wasCancelledByEarlier = !turn.placeOf(step.number)
    if (wasCancelledByEarlier) continue

    if (step.job) {
      resumeJob(turn, place, step.job)
    } else {
      const poll = pollOf(step)
      release(turn, place, 'It expired')
      behave(turn, place, ({ kind, config }, context) => kind.onDue?.(config, poll, context))
    }
  }
}
