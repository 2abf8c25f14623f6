import type { UseMutationResult } from '@tanstack/react-query'
import { usePathname, useRouter } from 'next/navigation'
import { toast } from 'sonner'
import { answerTaskAction } from '@/lib/actions/tasks'
import type { Decision } from '@/lib/nodes/kind'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { decisionLook } from './decisions'

interface AnswerBody {
  decision?: Decision
  comment?: string
  values?: JsonObject
  edits: JsonObject
}

export type Answering = UseMutationResult<TaskView, Error, AnswerBody>

/** These two are told of by the task itself, and not under its fields. */
export function isOvertaken(error: unknown): boolean {
  return hasCode(error, 'task_closed') || hasCode(error, 'values_changed')
}

/** `revision` is that of the values on screen. */
export function useAnswer(
  { id, revision }: Pick<TaskView, 'id' | 'revision'>,
  { onAnswered, onOvertaken }: Record<'onAnswered' | 'onOvertaken', () => void>,
): Answering {
  const router = useRouter()
  const pathname = usePathname()
  return useChange((body: AnswerBody) => answerTaskAction(id, { json: writeJson({ ...body, revision }) }), {
    onSuccess({ decision, request }) {
      const outcome =
        decision && decision !== 'submit' ? `${decisionLook[decision].outcome} the request` : 'submitted the form'
      // An answered task leaves the inbox, and takes its link to the request along.
      const page = `/requests/${request}`
      const action = pathname === page ? undefined : { label: 'See progress', onClick: () => router.push(page) }
      toast.success(`You ${outcome}.`, { action })
      onAnswered()
    },
    onError(error) {
      // The form goes with its task, so this has to outlast it.
      if (hasCode(error, 'task_closed')) toast.warning(error.message)
      if (isOvertaken(error)) onOvertaken()
    },
  })
}
