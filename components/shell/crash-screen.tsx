'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorState } from '@/components/ui/error-state'

export interface CrashProps {
  /** An error from the server has a digest, which its log shows too. */
  error: Error & { digest?: string }
  retry: () => void
}

export function CrashScreen(props: CrashProps): ReactNode {
  return (
    <main className="flex min-h-dvh">
      <CrashState {...props} />
    </main>
  )
}

/** Inside the frame of the app, whose menu still leads elsewhere. */
export function CrashState({ error, retry }: CrashProps): ReactNode {
  const reference = error.digest ? ` and quote the reference ${error.digest}` : ''
  return (
    <>
      <title>Error · Throughline</title>
      <ErrorState
        className="flex-1"
        heading="h1"
        title="This page could not be shown"
        description={`Try again. If it keeps happening, tell an admin${reference}.`}
        onRetry={retry}
        action={
          <Button asChild variant="ghost">
            {/* A full load, which drops whatever state led here. */}
            <a href="/">Go to the home page</a>
          </Button>
        }
      />
    </>
  )
}
