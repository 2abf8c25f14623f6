import { PencilRuler } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function NotPublished({ workflow }: { workflow: string }): ReactNode {
  return (
    <EmptyState
      icon={PencilRuler}
      heading="h1"
      title="This workflow is not published yet"
      description="Its form opens once it has a live version."
      className="flex-1"
      action={
        <Button asChild variant="primary">
          <Link href={`/workflows/${workflow}`}>Open the editor</Link>
        </Button>
      }
    />
  )
}
