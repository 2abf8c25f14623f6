import type { LucideIcon } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { useAbilities } from '../shell/abilities'

export interface LinkedPart {
  href: string
  name: string
  icon: LucideIcon
  detail: ReactNode
}

/** Workflows and modules that use one another, each with a word on where it stands. */
export function PartList({ label, parts }: { label: string; parts: LinkedPart[] }): ReactNode {
  const can = useAbilities()
  return (
    <ul aria-label={label} className="grid grid-cols-1 gap-2 px-3 py-2.5">
      {parts.map(({ href, name, icon: Icon, detail }) => (
        <li key={href} className="flex items-center gap-2">
          <Icon aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
          {can.author || href.startsWith('/workflows/') ? (
            <Link href={href} prefetch={false} className="truncate rounded-sm font-medium text-link hover:underline">
              {name}
            </Link>
          ) : (
            <span className="truncate font-medium">{name}</span>
          )}
          <span className="ml-auto shrink-0 pl-2 text-xs text-muted-foreground">{detail}</span>
        </li>
      ))}
    </ul>
  )
}
