'use client'

import { FileSpreadsheet } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { v4 as randomId } from 'uuid'
import { FormFiller } from '@/components/forms/form-filler'
import { useFormViewer, useRequesterContext } from '@/components/forms/viewer'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardFooter } from '@/components/ui/card'
import { SubmitButton } from '@/components/ui/form'
import { Page, PageHeader } from '@/components/ui/page'
import { startRequestAction } from '@/lib/actions/requests'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { FormView } from '@/lib/server/services/workflows/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { isRefusedByBlock, Refusal } from './refusal'

export function StartScreen({ form }: { form: FormView }): ReactNode {
  const { key, name, description, state, fields } = form
  const router = useRouter()
  const [idempotencyKey, setIdempotencyKey] = useState(() => randomId())
  const start = useChange(
    (values: JsonObject) => startRequestAction(key, { json: writeJson(values) }, idempotencyKey),
    {
      onSuccess: (id) => router.push(`/requests/${id}`),
      onError: (error) => {
        // The values passed the same check here, so another version has gone live. This fetches its fields.
        if (hasCode(error, 'invalid_input')) router.refresh()
        // The old key now stands for an earlier request, and would only bring back this refusal.
        if (isRefusedByBlock(error) || hasCode(error, 'already_submitted')) setIdempotencyKey(randomId())
      },
    },
  )
  const context = useRequesterContext(useFormViewer())

  return (
    <Page width="narrow">
      <PageHeader
        breadcrumb={[{ label: 'New request', href: '/start' }]}
        title={name}
        description={description}
        actions={
          <Button asChild variant="ghost" className="max-sm:-my-2 max-sm:-ml-3">
            <Link href={`/start/${key}/many`} prefetch={false}>
              <FileSpreadsheet />
              Many from a file
            </Link>
          </Button>
        }
      />
      {state !== 'active' && !start.isError && (
        <Callout tone="warning" title={`This workflow is ${state}`}>
          {state === 'paused'
            ? 'It takes no new requests until an author resumes it.'
            : 'It no longer takes new requests.'}
        </Callout>
      )}
      <Card>
        <FormFiller
          fields={fields}
          context={context}
          draftKey={`start:${key}`}
          onSubmit={(values) => start.mutateAsync(values)}
          refusal={(error) => <Refusal error={error} />}
          className="gap-0"
          bodyClassName="p-4 sm:p-6"
        >
          <CardFooter className="justify-between sm:px-6">
            <span className="text-xs text-muted-foreground">Version {form.version}</span>
            <SubmitButton loading={start.isPending || start.isSuccess}>
              {fields.length > 0 ? 'Submit request' : 'Start'}
            </SubmitButton>
          </CardFooter>
        </FormFiller>
      </Card>
    </Page>
  )
}
