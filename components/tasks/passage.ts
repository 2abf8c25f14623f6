import type { Passage } from '@/lib/engine'
import type { TaskView } from '@/lib/server/services/tasks/views'

const causes: Record<Passage, string> = {
  absent: 'out of office',
  escalated: 'escalated',
  reassigned: 'reassigned',
  deactivated: 'has left',
}

/** "for Ada (out of office)", or nothing for a task that was never passed on. */
export function describePassage({ onBehalfOf, passage }: TaskView): string {
  return onBehalfOf ? `for ${onBehalfOf.name}${passage ? ` (${causes[passage]})` : ''}` : ''
}

/** An answer that is being checked may be handed back, so its form has to stay, with what was typed. */
export function isUnanswered({ status }: TaskView): boolean {
  return status === 'open' || status === 'checking'
}
