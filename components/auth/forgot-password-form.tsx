'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Form, SubmitButton } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { askForResetAction } from '@/lib/actions/passwords'
import { unwrap } from '@/lib/queries/client'

export function ForgotPasswordForm(): ReactNode {
  const ask = useMutation({ mutationFn: (email: string) => unwrap(askForResetAction(email)) })
  const errors = toFormErrors(ask.error, ['email'])
  return (
    <Form onSubmit={(read) => ask.mutate(read('email'))}>
      <Field label="Email" error={errors.of('email')}>
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      {errors.rest && <Callout tone="danger">{errors.rest}</Callout>}
      {ask.isSuccess && (
        <Callout tone="success" title="Check your mail">
          If {ask.variables} has an account, a link is on its way there.
        </Callout>
      )}
      <SubmitButton size="lg" className="mt-1" loading={ask.isPending}>
        Send the link
      </SubmitButton>
    </Form>
  )
}
