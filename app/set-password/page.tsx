import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { QuietLink } from '@/components/auth/quiet-link'
import { SetPasswordForm } from '@/components/auth/set-password-form'
import { AuthFrame } from '@/components/shell/auth-frame'
import { Button } from '@/components/ui/button'
import { readPasswordLink } from '@/lib/server/services/users/reset-password'

export const metadata: Metadata = { title: 'Choose a password' }

const wording = {
  invitation: { title: 'Welcome to Throughline', description: 'Choose a password, and you are in.' },
  reset: { title: 'Choose a new password', description: 'This signs you out everywhere else.' },
}

export default async function SetPasswordPage(props: {
  searchParams: Promise<{ token?: unknown }>
}): Promise<ReactNode> {
  const { token } = await props.searchParams
  const link = await readPasswordLink(token)
  if (link) {
    return (
      <AuthFrame {...wording[link.kind]}>
        <SetPasswordForm token={String(token)} email={link.email} />
      </AuthFrame>
    )
  }
  return (
    <AuthFrame
      title="This link no longer works"
      description="It has been used, has expired, or was replaced by a newer one."
      footer={<QuietLink href="/sign-in">Go to sign-in</QuietLink>}
    >
      <Button asChild variant="primary" size="lg">
        <Link href="/forgot-password">Get a new link</Link>
      </Button>
    </AuthFrame>
  )
}
