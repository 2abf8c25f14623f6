'use client'

import { QueryClientProvider } from '@tanstack/react-query'
import { ThemeProvider } from 'next-themes'
import { Tooltip } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { createQueryClient } from '@/lib/queries/query-client'
import { Toaster } from './toaster'

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  // Made here and not in the module, where the server would share one cache between users.
  const [queryClient] = useState(createQueryClient)
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange nonce={nonce}>
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toaster />
      </QueryClientProvider>
    </ThemeProvider>
  )
}
