import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { NotPublished } from '@/components/start/not-published'
import { StartScreen } from '@/components/start/start-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { ServiceError } from '@/lib/server/services/errors'
import { getForm } from '@/lib/server/services/workflows/forms'
import type { FormView } from '@/lib/server/services/workflows/views'
import { showNotFound } from '../../page-refusal'

interface Props {
  params: Promise<{ key: string }>
}

/** Null where the workflow is a draft that the viewer may know of. */
const load = cache(async (key: string): Promise<FormView | null> => {
  const viewer = await requireViewer(`/start/${key}`)
  return getForm(viewer, key).catch((error) =>
    error instanceof ServiceError && error.body.code === 'not_published' ? null : showNotFound(error),
  )
})

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).key))?.name ?? 'Not published' }
}

export default async function StartPage({ params }: Props): Promise<ReactNode> {
  const { key } = await params
  const form = await load(key)
  return form ? <StartScreen form={form} /> : <NotPublished workflow={key} />
}
