// The author stands in for the people, or the outside system, that a step waits for.
import { Webhook } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { decisionLook } from '@/components/tasks/decisions'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { SubmitButton } from '@/components/ui/form'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { limits } from '@/lib/limits'
import type { Decision } from '@/lib/nodes/kind'
import type { Need } from '@/lib/trial/needs'
import type { Rehearsal } from '@/lib/trial/rehearse'
import type { JsonObject } from '@/lib/value'
import { useTrial } from './context'
import { ValuesForm } from './values-form'

interface InPlaceProps<Type> {
  need: Extract<Need, { type: Type }>
  run: Rehearsal
  /** The button that lets its time run out. */
  skip: ReactNode
}

export function AnswerInPlace({ need, run, skip }: InPlaceProps<'answer'>): ReactNode {
  const trial = useTrial()
  const [chosen, setChosen] = useState<string>()
  const [comment, setComment] = useState('')
  const task = need.tasks.find(({ person }) => person.id === chosen) ?? need.tasks[0]
  if (!task) return null

  const answer = (decision: Decision, values?: JsonObject): Promise<void> =>
    trial.reply(run, need, { type: 'answer', by: task.person, decision, comment: comment.trim() || null, values })
  const person = (
    <Field label="Answer as">
      <Select value={task.person.id} onChange={({ target }) => setChosen(target.value)}>
        {need.tasks.map(({ person: { id, name } }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  )
  const title = task.title !== task.nodeName && <p className="wrap-anywhere text-muted-foreground">“{task.title}”</p>

  if (task.decisions.includes('submit')) {
    return (
      <>
        {title}
        {need.step.refusal && <Callout tone="danger">{need.step.refusal.message}</Callout>}
        <ValuesForm
          fields={task.fields ?? []}
          values={task.values ?? {}}
          extra={person}
          onSubmit={(values) => answer('submit', values)}
        >
          <SubmitButton size="sm">Submit</SubmitButton>
          {skip}
        </ValuesForm>
      </>
    )
  }
  return (
    <>
      {title}
      <div className="grid grid-cols-2 gap-3">
        {person}
        <Field label="Comment">
          <Input
            placeholder="Optional"
            maxLength={limits.commentLength}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        </Field>
      </div>
      <div className="flex flex-wrap gap-2">
        {task.decisions.map((decision) => {
          const { command, icon: Icon } = decisionLook[decision]
          return (
            <Button
              key={decision}
              size="sm"
              variant={decision === 'approve' ? 'primary' : 'secondary'}
              onClick={() => answer(decision)}
            >
              <Icon />
              {command}
            </Button>
          )
        })}
        {skip}
      </div>
    </>
  )
}

export function CallBackInPlace({ need, run, skip }: InPlaceProps<'callback'>): ReactNode {
  const trial = useTrial()
  return (
    <ValuesForm fields={[]} values={{}} onSubmit={(body) => trial.reply(run, need, { type: 'callback', body })}>
      <SubmitButton size="sm">
        <Webhook />
        Call back
      </SubmitButton>
      {skip}
    </ValuesForm>
  )
}
