import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { NotPublished } from '@/components/start/not-published'
import { StartScreen } from '@/components/start/start-screen'
import { loadForm } from './load-form'

interface Props {
  params: Promise<{ key: string }>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await loadForm((await params).key))?.name ?? 'Not published' }
}

export default async function StartPage({ params }: Props): Promise<ReactNode> {
  const { key } = await params
  const form = await loadForm(key)
  return form ? <StartScreen form={form} /> : <NotPublished workflow={key} />
}
