'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Skeleton } from '@/components/ui/skeleton'
import { Textarea } from '@/components/ui/textarea'
import { own } from '@/lib/value'
import { JSON_INPUT } from './entries'
import { FieldControl } from './field-control'
import { SectionHeading } from './form-values'
import { LinesControl } from './lines-control'
import type { FormState } from './use-form-state'
import { useRegion } from './viewer'

interface FormControlsProps {
  form: FormState
  /** Draws these fields alone. The others still count. */
  only?: string[]
}

/** The fields of a form, without a <form> or buttons. */
export function FormControls({ form, only }: FormControlsProps): ReactNode {
  // Nothing can be typed before the locale and the draft are known, so nothing typed is lost or misread.
  if (!useRegion().isKnown) {
    return (
      <div className="grid gap-5">
        {form.fields.map(({ name }) => (
          <Skeleton key={name} className="h-14" />
        ))}
      </div>
    )
  }
  const shown = form.fields.filter(({ name }) => !form.unshown.has(name) && (only?.includes(name) ?? true))
  const general = form.errorOf('')

  return (
    <div ref={form.element} className="@container grid grid-cols-1 gap-5">
      {form.restored && <Restored form={form} />}
      {shown.map((field) => {
        const { name, type } = field
        if (type === 'section') return <SectionHeading key={name} section={field} error={form.errorOf(name)} />
        if (type === 'lines') return <LinesControl key={name} form={form} field={field} />
        return (
          <FieldControl
            key={name}
            {...{ form, field }}
            path={name}
            entry={own(form.entries, name)}
            value={own(form.values, name)}
            isReadOnly={!form.isEditable(name)}
            enter={(change) => form.enter(name, change)}
          />
        )
      })}
      {form.fields.length === 0 && (
        <Field
          label="Input (optional)"
          help="There are no fields, so any JSON object will do, or none."
          error={form.errorOf(JSON_INPUT)}
        >
          <Textarea
            value={String(form.entries[JSON_INPUT] ?? '')}
            onChange={({ target: { value } }) => form.enter(JSON_INPUT, () => value)}
            placeholder="{}"
            spellCheck={false}
            className="font-mono"
          />
        </Field>
      )}
      {general && <Callout tone="danger">{general}.</Callout>}
      {form.isUploading && (
        <p role="status" className="text-xs text-muted-foreground">
          You can submit once the upload has finished.
        </p>
      )}
    </div>
  )
}

function Restored({ form }: { form: FormState }): ReactNode {
  const discard = (
    <Button size="sm" onClick={form.discard}>
      Discard
    </Button>
  )
  return (
    <Callout action={discard}>
      What you entered earlier was restored.
      {form.restored?.isPartial && ' The form has changed since, so some of it was left out.'}
    </Callout>
  )
}
