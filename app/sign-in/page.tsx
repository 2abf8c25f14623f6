import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { toLocalPath } from '@/components/auth/local-path'
import { QuietLink } from '@/components/auth/quiet-link'
import { SignInForm } from '@/components/auth/sign-in-form'
import { AuthFrame } from '@/components/shell/auth-frame'
import { Callout } from '@/components/ui/callout'
import { currentViewer } from '@/lib/server/auth/viewer'
import { needsSetUp } from '@/lib/server/services/users/set-up'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage(props: { searchParams: Promise<{ next?: unknown }> }): Promise<ReactNode> {
  const next = toLocalPath((await props.searchParams).next)
  if (await currentViewer()) redirect(next)
  return (
    <AuthFrame title="Sign in" footer={<QuietLink href="/forgot-password">Forgot your password?</QuietLink>}>
      {(await needsSetUp()) && (
        <Callout title="Nobody has an account yet">
          To make the first one, open the set-up link that is printed in the server’s console.
        </Callout>
      )}
      <SignInForm next={next} />
    </AuthFrame>
  )
}
