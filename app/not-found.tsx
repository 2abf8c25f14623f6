import { SearchX } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export const metadata: Metadata = { title: 'Page not found' }

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={SearchX}
        heading="h1"
        title="Page not found"
        description="The address may be wrong, or the page may be one that your account cannot see."
        action={
          <Button asChild variant="primary">
            <Link href="/">Go to the home page</Link>
          </Button>
        }
      />
    </main>
  )
}
