import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { SetUpForm } from '@/components/auth/set-up-form'
import { AuthFrame } from '@/components/shell/auth-frame'
import { Button } from '@/components/ui/button'
import { isSetupToken, needsSetUp } from '@/lib/server/services/users/set-up'

export const metadata: Metadata = { title: 'Set up' }

export default async function SetUpPage(props: { searchParams: Promise<{ token?: unknown }> }): Promise<ReactNode> {
  const { token } = await props.searchParams
  if (await isSetupToken(token)) {
    return (
      <AuthFrame
        title="Welcome to Throughline"
        description="Make the first account. It is an admin, and can add everybody else."
      >
        <SetUpForm token={String(token)} />
      </AuthFrame>
    )
  }
  if (await needsSetUp()) {
    return (
      <AuthFrame
        title="This set-up link is not valid"
        description="The server prints a new link each time it starts. Open the latest one in its console."
      />
    )
  }
  return (
    <AuthFrame title="Throughline is already set up" description="A set-up link works only once, and it has been used.">
      <Button asChild variant="primary" size="lg">
        <Link href="/sign-in">Go to sign-in</Link>
      </Button>
    </AuthFrame>
  )
}
