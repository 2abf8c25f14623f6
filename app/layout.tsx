import { GeistMono } from 'geist/font/mono'
import { GeistSans } from 'geist/font/sans'
import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { Providers } from '@/components/shell/providers'
import { nonceOf } from '@/lib/server/security-headers'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'Throughline', template: '%s · Throughline' },
  description: 'Draw a business process, publish it, and follow every request.',
}

/** Reading the headers also keeps every page from being built ahead, when it would have no nonce. */
export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    // The theme's class is set on <html> before React hydrates.
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`} suppressHydrationWarning>
      <body>
        <Providers nonce={nonceOf(await headers())}>{children}</Providers>
      </body>
    </html>
  )
}
