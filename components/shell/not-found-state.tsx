import { SearchX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function NotFoundState(): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      heading="h1"
      title="Page not found"
      description="The address may be wrong, or the page may be one that your account cannot see."
      className="flex-1"
      action={
        <Button asChild variant="primary">
          <Link href="/">Go to the home page</Link>
        </Button>
      }
    />
  )
}
