'use client'

import { useMutation } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { v4 as randomId } from 'uuid'
import { FormFiller } from '@/components/forms/form-filler'
import { useRequesterContext } from '@/components/forms/viewer'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { SubmitButton } from '@/components/ui/form'
import { Time } from '@/components/ui/time'
import { builtIn } from '@/lib/nodes/built-in'
import type { Field } from '@/lib/nodes/fields'
import { CallError, hasCode, postJson } from '@/lib/queries/client'
import type { JsonObject } from '@/lib/value'
import { PublicFrame } from './public-frame'

interface PublicFormScreenProps {
  token: string
  name: string
  description: string | null
  fields: Field[]
}

/** It keeps no draft, since the next person may use the same browser. */
export function PublicFormScreen({ token, name, description, fields }: PublicFormScreenProps): ReactNode {
  const router = useRouter()
  const context = useRequesterContext(builtIn.public_form)
  const [key, setKey] = useState(() => randomId())
  const send = useMutation({
    mutationFn: (values: JsonObject) => postJson(`/public-forms/${token}`, { values, key }),
    onSuccess: () => setKey(randomId()),
    onError: (error) => {
      // The values passed the same check here, so another version has gone live. This fetches its fields.
      if (hasCode(error, 'invalid_input')) router.refresh()
      if (hasCode(error, 'not_accepted')) setKey(randomId())
    },
  })

  if (send.isSuccess) {
    return (
      <PublicFrame title={name}>
        <Callout tone="success" title="Thank you">
          Your answers have been received. You can close this page.
        </Callout>
        <Button autoFocus className="w-fit" onClick={() => send.reset()}>
          Fill it in again
        </Button>
      </PublicFrame>
    )
  }
  return (
    <PublicFrame title={name} description={description}>
      <FormFiller
        fields={fields}
        context={context}
        onSubmit={(values) => send.mutateAsync(values)}
        refusal={(error) => <NotSent error={error} />}
        className="gap-6"
      >
        <SubmitButton size="lg" loading={send.isPending} className="sm:w-fit sm:px-6">
          Submit
        </SubmitButton>
      </FormFiller>
    </PublicFrame>
  )
}

function NotSent({ error }: { error: Error }): ReactNode {
  const seconds = error instanceof CallError ? error.body.retryAfterSeconds : undefined
  return (
    <Callout tone="danger" title={error.message}>
      Your answers are kept on this page.
      {seconds && (
        <>
          {' '}
          Try again after <Time value={Date.now() + seconds * 1000} format="absolute" />.
        </>
      )}
    </Callout>
  )
}
