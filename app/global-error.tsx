'use client'

import { GeistSans } from 'geist/font/sans'
import { ThemeProvider } from 'next-themes'
import type { ReactNode } from 'react'
import { type CrashProps, CrashScreen } from '@/components/shell/crash-screen'
import './globals.css'

/** Stands in for the root layout when that fails, so it brings its own document. */
export default function GlobalError(props: CrashProps): ReactNode {
  return (
    <html lang="en" className={GeistSans.variable} suppressHydrationWarning>
      <body>
        <ThemeProvider attribute="class">
          <CrashScreen {...props} />
        </ThemeProvider>
      </body>
    </html>
  )
}
