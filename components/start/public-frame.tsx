import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'

interface PublicFrameProps {
  title: string
  description?: string | null
  children?: ReactNode
}

/** A page for people who have no account, so it leads nowhere else. */
export function PublicFrame({ title, description, children }: PublicFrameProps): ReactNode {
  return (
    <main className="min-h-dvh bg-sidebar px-3 py-4 sm:py-14">
      <Card className="mx-auto grid w-full max-w-2xl grid-cols-1 gap-6 rounded-xl p-5 sm:p-8">
        <div className="wrap-anywhere grid gap-1">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="whitespace-pre-line text-muted-foreground">{description}</p>}
        </div>
        {children}
      </Card>
    </main>
  )
}
