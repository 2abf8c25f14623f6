'use client'

import { type ReactNode, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/textarea'
import { limits } from '@/lib/limits'
import type { Decision } from '@/lib/nodes/kind'
import { ActionBar } from './action-bar'
import { decisionLook } from './decisions'
import type { Edits } from './earlier-forms'
import { type Answering, isOvertaken } from './use-answer'

interface AnswerFormProps {
  decisions: Decision[]
  answer: Answering
  edits: Edits
  /** The values on screen are being replaced. */
  isLoading: boolean
}

export function AnswerForm({ decisions, answer, edits, isLoading }: AnswerFormProps): ReactNode {
  const [comment, setComment] = useState('')
  const [needsComment, setNeedsComment] = useState(false)
  const [refusal, setRefusal] = useState<Error>()
  const box = useRef<HTMLTextAreaElement>(null)
  const isBusy = answer.isPending || answer.isSuccess

  function decide(decision: Decision): void {
    const lacksComment = decision === 'send_back' && comment.trim() === ''
    setNeedsComment(lacksComment)
    setRefusal(undefined)
    if (lacksComment) {
      box.current?.focus()
      return
    }
    const changes = edits.read()
    if (!changes) return
    const onError = (error: Error): void => setRefusal(isOvertaken(error) || edits.place(error) ? undefined : error)
    answer.mutate({ decision, comment, edits: changes }, { onError })
  }

  return (
    <>
      <Field label="Comment" error={needsComment && !comment.trim() && 'Say what should be changed'}>
        <Textarea
          ref={box}
          rows={2}
          placeholder="Everybody who follows the request can read it."
          maxLength={limits.commentLength}
          value={comment}
          onChange={({ target }) => setComment(target.value)}
          className="scroll-mb-28"
        />
      </Field>
      <ActionBar>
        {refusal && (
          <Callout tone="danger" className="basis-full!">
            {refusal.message}
          </Callout>
        )}
        {decisions.map((decision) => {
          const { command, icon: Icon } = decisionLook[decision]
          return (
            <Button
              key={decision}
              data-decision={decision}
              variant={decision === 'approve' ? 'primary' : 'secondary'}
              disabled={isBusy || isLoading}
              loading={isBusy && answer.variables?.decision === decision}
              onClick={() => decide(decision)}
              className="focus:outline-2 focus:outline-solid focus:outline-offset-2 focus:outline-ring"
            >
              <Icon />
              {command}
            </Button>
          )
        })}
      </ActionBar>
    </>
  )
}
