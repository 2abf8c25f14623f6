import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { QuietLink } from '@/components/auth/quiet-link'
import { SignInForm } from '@/components/auth/sign-in-form'
import { AuthFrame } from '@/components/shell/auth-frame'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { toLocalPath } from '@/lib/local-path'
import { currentViewer } from '@/lib/server/auth/viewer'
import { needsSetUp } from '@/lib/server/services/users/set-up'
import { signInWays } from '@/lib/server/services/users/sign-in-ways'
import { explainRefusal } from '@/lib/sign-on-refusals'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage(props: {
  searchParams: Promise<{ next?: unknown; refused?: unknown }>
}): Promise<ReactNode> {
  const query = await props.searchParams
  const next = toLocalPath(query.next)
  if (await currentViewer()) redirect(next)
  const { takesPasswords, provider } = signInWays()
  const refusal = explainRefusal(query.refused)
  return (
    <AuthFrame
      title="Sign in"
      footer={takesPasswords && <QuietLink href="/forgot-password">Forgot your password?</QuietLink>}
    >
      {(await needsSetUp()) && (
        <Callout title="Nobody has an account yet">
          To make the first one, open the set-up link that is printed in the server’s console.
        </Callout>
      )}
      {refusal && <Callout tone="danger">{refusal}</Callout>}
      {provider && (
        <Button asChild size="lg" variant={takesPasswords ? 'secondary' : 'primary'}>
          <a href={`/api/auth/sign-on/start?${new URLSearchParams({ next })}`}>Continue with {provider}</a>
        </Button>
      )}
      {provider && takesPasswords && (
        <p className="flex items-center gap-3 text-xs text-muted-foreground before:flex-1 before:border-t after:flex-1 after:border-t">
          or
        </p>
      )}
      {takesPasswords && <SignInForm next={next} />}
    </AuthFrame>
  )
}
