import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { PublicFormScreen } from '@/components/start/public-form-screen'
import { PublicFrame } from '@/components/start/public-frame'
import { ServiceError } from '@/lib/server/services/errors'
import { getPublicForm } from '@/lib/server/services/triggers/public-form'
import type { PublicFormView } from '@/lib/server/services/triggers/views'

interface Props {
  params: Promise<{ token: string }>
}

const load = cache(
  (token: string): Promise<PublicFormView | null> =>
    getPublicForm(token).catch((error) => (error instanceof ServiceError ? null : Promise.reject(error))),
)

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const form = await load((await params).token)
  return {
    title: { absolute: form?.name ?? 'Form not found' },
    description: form?.description,
    robots: { index: false },
  }
}

export default async function PublicFormPage({ params }: Props): Promise<ReactNode> {
  const { token } = await params
  const form = await load(token)
  if (!form)
    return <PublicFrame title="This link does not work" description="Ask whoever gave it to you for a new one." />
  if (!form.fields) return <PublicFrame title={form.name} description="This form is closed for now." />
  return <PublicFormScreen {...form} fields={form.fields} token={token} />
}
