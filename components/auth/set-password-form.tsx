'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Form, SubmitButton } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { setPasswordAction } from '@/lib/actions/passwords'
import { signIn } from '@/lib/queries/auth'
import { unwrap } from '@/lib/queries/client'
import { NewPasswordField } from './new-password-field'

export function SetPasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(password: string) {
      await unwrap(setPasswordAction(token, password))
      // The link is spent now. Should signing in fail, the next page asks for it.
      await signIn(email, password).catch(() => {})
    },
    onSuccess: () => location.replace('/'),
  })
  const errors = toFormErrors(error, ['password'])
  return (
    <Form onSubmit={(read) => mutate(read('password'))}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" value={email} readOnly />
      </Field>
      <NewPasswordField label="Password" error={errors.of('password')} />
      {errors.rest && <Callout tone="danger">{errors.rest}</Callout>}
      <SubmitButton size="lg" className="mt-1" loading={isPending || isSuccess}>
        Set password and sign in
      </SubmitButton>
    </Form>
  )
}
