import type { Metadata } from 'next'

export const metadata: Metadata = { title: 'Page not found' }

export { NotFoundState as default } from '@/components/shell/not-found-state'
