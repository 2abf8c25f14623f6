'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Form, type ReadControl, SubmitButton } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { setUpAction } from '@/lib/actions/users'
import { signIn } from '@/lib/queries/auth'
import { unwrap } from '@/lib/queries/client'
import { NewPasswordField } from './new-password-field'

export function SetUpForm({ token }: { token: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(read: ReadControl) {
      const account = { name: read('name'), email: read('email'), password: read('password') }
      await unwrap(setUpAction(token, account))
      // The link is spent now. Should signing in fail, the next page asks for it.
      await signIn(account.email, account.password).catch(() => {})
    },
    onSuccess: () => location.replace('/workflows'),
  })
  const errors = toFormErrors(error, ['name', 'email', 'password'])
  return (
    <Form onSubmit={(read) => mutate(read)}>
      <Field label="Name" error={errors.of('name')}>
        <Input name="name" autoComplete="name" required autoFocus />
      </Field>
      <Field label="Email" error={errors.of('email')}>
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label="Password" error={errors.of('password')} />
      {errors.rest && <Callout tone="danger">{errors.rest}</Callout>}
      <SubmitButton size="lg" className="mt-1" loading={isPending || isSuccess}>
        Create admin account
      </SubmitButton>
    </Form>
  )
}
