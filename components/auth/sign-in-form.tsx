'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Form, type ReadControl, SubmitButton } from '@/components/ui/form'
import { Input } from '@/components/ui/input'
import { signIn } from '@/lib/queries/auth'

export function SignInForm({ next }: { next: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (read: ReadControl) => signIn(read('email'), read('password')),
    onSuccess: () => location.replace(next),
  })
  return (
    <Form onSubmit={(read) => mutate(read)}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      {error && <Callout tone="danger">{error.message}</Callout>}
      <SubmitButton size="lg" className="mt-1" loading={isPending || isSuccess}>
        Sign in
      </SubmitButton>
    </Form>
  )
}
