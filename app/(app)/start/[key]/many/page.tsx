import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { BulkScreen } from '@/components/bulk-start/bulk-screen'
import { NotPublished } from '@/components/start/not-published'
import { type QueryProps, withQuery } from '../../../with-query'
import { loadForm } from '../load-form'

export const metadata: Metadata = { title: 'Start many from a file' }

export default async function BulkStartPage(
  props: QueryProps & { params: Promise<{ key: string }> },
): Promise<ReactNode> {
  const { key } = await props.params
  const form = await loadForm(key, await withQuery(`/start/${key}/many`, props))
  return form ? <BulkScreen form={form} /> : <NotPublished workflow={key} />
}
