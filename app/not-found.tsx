import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { NotFoundState } from '@/components/shell/not-found-state'

export const metadata: Metadata = { title: 'Page not found' }

export default function NotFound(): ReactNode {
  return (
    <main className="flex min-h-dvh">
      <NotFoundState />
    </main>
  )
}
