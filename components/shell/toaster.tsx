'use client'

import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import { useTheme } from 'next-themes'
import type { CSSProperties, ReactNode } from 'react'
import { Toaster as Sonner } from 'sonner'

const colours = {
  '--normal-bg': 'var(--popover)',
  '--normal-text': 'var(--popover-foreground)',
  '--normal-border': 'var(--border)',
  fontFamily: 'inherit',
} as CSSProperties

const icons = {
  success: <CircleCheck className="size-4 text-success" />,
  info: <Info className="size-4 text-info" />,
  warning: <TriangleAlert className="size-4 text-warning" />,
  error: <CircleAlert className="size-4 text-danger" />,
}

export function Toaster(): ReactNode {
  const { resolvedTheme } = useTheme()
  return <Sonner theme={resolvedTheme === 'dark' ? 'dark' : 'light'} style={colours} icons={icons} />
}
