import Link from 'next/link'
import type { ReactNode } from 'react'

/** For the line below the card of a page before sign-in. */
export function QuietLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className="inline-block rounded-sm py-1 text-sm text-link hover:underline">
      {children}
    </Link>
  )
}
