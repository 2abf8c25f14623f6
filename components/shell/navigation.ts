import {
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
  roles?: readonly ShellUser['role'][]
  count?: keyof ShellCounts
}

const destinations: readonly Destination[] = [
  { label: 'Inbox', href: '/inbox', icon: Inbox, count: 'inbox' },
  { label: 'Requests', href: '/requests', icon: ListChecks },
  { label: 'New request', href: '/start', icon: SquarePen },
  { label: 'Workflows', href: '/workflows', icon: Workflow, roles: ['admin', 'author'] },
  { label: 'Connections', href: '/connections', icon: Plug, roles: ['admin', 'author'] },
  { label: 'Modules', href: '/modules', icon: Package, roles: ['admin', 'author'] },
  { label: 'Blocked', href: '/blocked', icon: OctagonAlert, roles: ['admin'], count: 'blocked' },
  { label: 'Settings', href: '/settings', icon: Settings },
]

export function destinationsFor(role: ShellUser['role']): Destination[] {
  return destinations.filter(({ roles }) => !roles || roles.includes(role))
}

export function isWithin(pathname: string, href: string): boolean {
  return pathname === href || pathname.startsWith(`${href}/`)
}

export function isEditor(pathname: string): boolean {
  return /^\/workflows\/[^/]+$/.test(pathname)
}
