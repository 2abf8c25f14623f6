import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Logo } from '@/components/ui/logo'

interface AuthFrameProps {
  title: ReactNode
  description?: ReactNode
  /** A quiet line below the card. */
  footer?: ReactNode
  children?: ReactNode
}

export function AuthFrame({ title, description, footer, children }: AuthFrameProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 bg-sidebar px-4 pt-8 pb-[12dvh]">
      <Logo className="text-lg" />
      <Card className="grid w-full max-w-sm grid-cols-1 gap-5 rounded-xl p-6 sm:p-8">
        <div className="grid gap-1">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="text-muted-foreground">{description}</p>}
        </div>
        {children}
      </Card>
      {footer && <div className="max-w-sm text-balance text-center text-xs text-muted-foreground">{footer}</div>}
    </main>
  )
}
