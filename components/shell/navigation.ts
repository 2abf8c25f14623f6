import {
  ChartColumn,
  Inbox,
  ListChecks,
  type LucideIcon,
  OctagonAlert,
  Package,
  Plug,
  Settings,
  SquarePen,
  Workflow,
} from 'lucide-react'
import type { Abilities } from '@/lib/server/services/access/abilities'

export interface ShellUser {
  name: string
  email: string
  role: 'admin' | 'author' | 'member'
}

export interface ShellCounts {
  inbox: number
  blocked: number
}

export interface Destination {
  label: string
  href: string
  icon: LucideIcon
  /** Who sees the link, if not everybody. The page does its own check. */
  needs?: keyof Abilities
  count?: keyof ShellCounts
}

const destinations: readonly Destination[] = [
  { label: 'Inbox', href: '/inbox', icon: Inbox, count: 'inbox' },
  { label: 'Requests', href: '/requests', icon: ListChecks },
  { label: 'New request', href: '/start', icon: SquarePen },
  { label: 'Workflows', href: '/workflows', icon: Workflow, needs: 'edit' },
  { label: 'Connections', href: '/connections', icon: Plug, needs: 'author' },
  { label: 'Modules', href: '/modules', icon: Package, needs: 'author' },
  { label: 'Blocked', href: '/blocked', icon: OctagonAlert, needs: 'operate', count: 'blocked' },
  { label: 'Reports', href: '/reports', icon: ChartColumn, needs: 'status' },
  { label: 'Settings', href: '/settings', icon: Settings },
]

export function destinationsFor(can: Abilities): Destination[] {
  return destinations.filter(({ needs }) => !needs || can[needs])
}

export function isWithin(pathname: string, href: string): boolean {
  // The gallery belongs to Workflows, under whose address it would pass for a workflow's key.
  const place = pathname === '/examples' ? '/workflows' : pathname
  return place === href || place.startsWith(`${href}/`)
}

export function isEditor(pathname: string): boolean {
  return /^\/workflows\/[^/]+$/.test(pathname)
}
