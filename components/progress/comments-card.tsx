'use client'

import type { ReactNode } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Card, CardHeader } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import { Form, SubmitButton } from '@/components/ui/form'
import { Textarea } from '@/components/ui/textarea'
import { Time } from '@/components/ui/time'
import { addCommentAction } from '@/lib/actions/requests'
import { limits } from '@/lib/limits'
import { useComments } from '@/lib/queries/lists'
import { useChange } from '@/lib/queries/use-change'

export function CommentsCard({ request }: { request: string }): ReactNode {
  const { data: comments = [], error, isLoadingError } = useComments(request)
  const post = useChange((text: string) => addCommentAction(request, text))
  return (
    <Card role="region" aria-label="Discussion">
      <CardHeader title="Comments" />
      {isLoadingError && <p className="px-4 pt-4 text-danger">{error.message}</p>}
      {comments.length > 0 && (
        <ol className="grid grid-cols-1 gap-3 border-b p-4">
          {comments.map(({ id, by, at, text }) => (
            <li key={id} className="flex gap-2.5">
              <Avatar name={by.name} />
              <div className="wrap-anywhere min-w-0">
                <p className="text-xs text-muted-foreground">
                  <span className="font-medium text-foreground">{by.name}</span> · <Time value={at} />
                </p>
                <p className="whitespace-pre-wrap">{text}</p>
              </div>
            </li>
          ))}
        </ol>
      )}
      <Form
        className="gap-2 p-4"
        onSubmit={(read, form) => read('text').trim() && post.mutate(read('text'), { onSuccess: () => form.reset() })}
      >
        <Field label="Write to everybody on this request" error={post.error?.message}>
          <Textarea name="text" rows={2} required maxLength={limits.commentLength} readOnly={post.isPending} />
        </Field>
        <SubmitButton variant="secondary" loading={post.isPending} className="justify-self-end">
          Post
        </SubmitButton>
      </Form>
    </Card>
  )
}
