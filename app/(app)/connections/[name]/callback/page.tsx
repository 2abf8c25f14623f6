// Where an OAuth provider sends a person back to.
import { Unplug } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Page } from '@/components/ui/page'
import { attempt } from '@/lib/actions/run'
import { requireViewer } from '@/lib/server/auth/viewer'
import { finishSignIn } from '@/lib/server/services/connections/sign-in'
import { type QueryProps, withQuery } from '../../../with-query'

interface CallbackPageProps extends QueryProps {
  params: Promise<{ name: string }>
}

export const metadata: Metadata = { title: 'Not connected' }

export default async function CallbackPage({ params, searchParams }: CallbackPageProps): Promise<ReactNode> {
  const [{ name }, query] = await Promise.all([params, searchParams])
  const page = `/connections/${name}`
  const viewer = await requireViewer(await withQuery(`${page}/callback`, { searchParams }))
  const result = await attempt(() => finishSignIn(viewer, name, query))
  if (result.ok) redirect(page)

  const back = (
    <Button asChild variant="primary">
      <Link href={page}>Back to the connection</Link>
    </Button>
  )
  return (
    <Page>
      <EmptyState
        icon={Unplug}
        tone="danger"
        heading="h1"
        title="Not connected"
        description={result.error.message}
        action={back}
      />
    </Page>
  )
}
