'use client'

import { useLinkStatus } from 'next/link'
import type { ReactNode } from 'react'

/** Inside a Link: a bar along the top of the window while its page is slow to come. */
export function LinkProgress(): ReactNode {
  const { pending } = useLinkStatus()
  if (!pending) return null
  return (
    <span
      aria-hidden
      data-link-progress
      className="pointer-events-none fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-advance bg-primary"
    />
  )
}
