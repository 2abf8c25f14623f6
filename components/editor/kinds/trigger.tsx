import type { ReactNode } from 'react'
import { readAt } from '@/lib/workflow/setting-path'
import { FormFields } from '../settings/fields'
import { listOf, textOf } from '../settings/scope'
import { useEditor } from '../state/context'
import { PublicFormSection } from '../triggers/public-form'
import { Schedules } from '../triggers/schedules'
import { WebhookSection } from '../triggers/webhook'
import type { KindView } from './view'

export const trigger: KindView = {
  group: 'Start and end',
  summary: ({ fields, schedules }) => {
    const textsOf = (list: typeof fields, setting: string): string =>
      listOf(list)
        .flatMap((entry) => textOf(readAt(entry, [setting])) || [])
        .join(', ')
    const when = textsOf(schedules, 'when').replace(/^./, (first) => first.toUpperCase())
    return [when, textsOf(fields, 'name')].filter(Boolean).join(' · ') || 'Takes any input'
  },
  Form: () => (
    <>
      <FormFields help="What the requester fills in. With no fields, any JSON object is taken." />
      <hr className="-mx-4" />
      <Schedules />
      <hr className="-mx-4" />
      <OutsideTriggers />
      <hr className="-mx-4" />
    </>
  ),
}

function OutsideTriggers(): ReactNode {
  const mayPublish = useEditor(({ summary }) => summary.rights.includes('publish'))
  if (!mayPublish) {
    return <p className="text-muted-foreground">A webhook or a public form is set up by those who may publish.</p>
  }
  return (
    <>
      <WebhookSection />
      <hr className="-mx-4" />
      <PublicFormSection />
    </>
  )
}
