'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import { toast } from 'sonner'
import { NewPasswordField } from '@/components/auth/new-password-field'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardHeader } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import { Form, type ReadControl, SubmitButton } from '@/components/ui/form'
import { Input } from '@/components/ui/input'
import { changePassword } from '@/lib/queries/auth'
import { hasCode } from '@/lib/queries/client'
import type { Actor } from '@/lib/server/auth/actor'
import { AbsenceCard } from './absence'
import { roleLook } from './roles'

export function Account({ viewer, usesPassword }: { viewer: Actor; usesPassword: boolean }): ReactNode {
  return (
    <>
      <Card>
        <CardContent className="flex items-center gap-3">
          <Avatar name={viewer.name} className="size-10 text-sm" />
          <div className="wrap-anywhere min-w-0 flex-1">
            <h2 className="text-base font-medium">{viewer.name}</h2>
            <p className="text-muted-foreground">{viewer.email}</p>
          </div>
          <Badge>{roleLook[viewer.role].label}</Badge>
        </CardContent>
      </Card>
      <AbsenceCard />
      {usesPassword && (
        <Card>
          <CardHeader title="Password" description="Changing it signs you out everywhere else." />
          <PasswordForm email={viewer.email} />
        </Card>
      )}
    </>
  )
}

function PasswordForm({ email }: { email: string }): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const { mutate, error, isPending } = useMutation({
    mutationFn: (read: ReadControl) => changePassword(read('current'), read('password')),
    onSuccess: () => {
      form.current?.reset()
      toast.success('Your password is changed.')
    },
  })
  const isWrong = hasCode(error, 'INVALID_PASSWORD')
  return (
    <Form ref={form} onSubmit={(read) => mutate(read)} className="max-w-sm p-4">
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label="Current password" error={isWrong && error?.message}>
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordField label="New password" />
      {error && !isWrong && <Callout tone="danger">{error.message}</Callout>}
      <SubmitButton loading={isPending} className="w-fit">
        Change password
      </SubmitButton>
    </Form>
  )
}
