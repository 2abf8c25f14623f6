'use client'

import { Menu } from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Logo } from '@/components/ui/logo'
import { Sheet } from '@/components/ui/sheet'
import { NavLinks } from './nav-links'
import { isEditor, type ShellCounts, type ShellUser } from './navigation'
import { UserMenu } from './user-menu'

interface BarProps {
  user: ShellUser
  counts: ShellCounts
  onSignOut: () => unknown
}

export function AppShell({ children, ...bar }: BarProps & { children: ReactNode }): ReactNode {
  const editing = isEditor(usePathname())
  return (
    // Other pages scroll the window, so the browser restores their position. The editor is fixed to its height.
    <div className={cn('flex flex-col md:flex-row', editing ? 'h-dvh' : 'min-h-dvh')}>
      <a
        href="#main"
        className="fixed top-2 left-2 z-50 rounded-md bg-primary px-3 py-1.5 font-medium text-primary-foreground not-focus:sr-only"
      >
        Skip to content
      </a>
      <div className="hidden shrink-0 border-r bg-sidebar md:block">
        <Sidebar {...bar} folded={editing} />
      </div>
      <TopBar {...bar} />
      <main
        id="main"
        tabIndex={-1}
        className={cn('flex min-h-0 min-w-0 flex-1 flex-col outline-none', editing && 'overflow-auto')}
      >
        {children}
      </main>
    </div>
  )
}

function Sidebar({ user, counts, onSignOut, folded }: BarProps & { folded: boolean }): ReactNode {
  return (
    <header className={cn('sticky top-0 flex h-dvh flex-col gap-2 overflow-y-auto p-2', folded ? 'w-12' : 'w-56')}>
      <Link href="/" className="flex h-8 shrink-0 items-center rounded-md px-1 focus-visible:outline-offset-0">
        <Logo markOnly={folded} className="gap-1.5" />
      </Link>
      <div className="flex-1">
        <NavLinks counts={counts} folded={folded} />
      </div>
      <UserMenu user={user} onSignOut={onSignOut} folded={folded} />
    </header>
  )
}

function TopBar({ user, counts, onSignOut }: BarProps): ReactNode {
  const [drawerOpen, setDrawerOpen] = useState(false)
  const needsAttention = counts.inbox > 0 || counts.blocked > 0
  return (
    <header className="sticky top-0 z-40 flex h-12 shrink-0 items-center gap-1 border-b bg-sidebar px-2 md:hidden">
      <Sheet
        side="left"
        open={drawerOpen}
        onOpenChange={setDrawerOpen}
        title={<Logo className="flex" />}
        className="max-w-72 bg-sidebar"
        bodyClassName="px-4"
        trigger={
          <Button variant="ghost" iconOnly aria-label="Open menu" className="relative">
            <Menu />
            {needsAttention && <span className="absolute top-1.5 right-1.5 size-2 rounded-full bg-primary" />}
          </Button>
        }
      >
        <NavLinks counts={counts} onNavigate={() => setDrawerOpen(false)} />
      </Sheet>
      <Link href="/" className="mr-auto flex rounded-md">
        <Logo />
      </Link>
      <UserMenu user={user} onSignOut={onSignOut} folded />
    </header>
  )
}
