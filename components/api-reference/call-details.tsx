'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { CodeBlock } from '@/components/ui/code-block'
import { CopyButton } from '@/components/ui/copy-button'
import { scopeLook } from '@/lib/key-scopes'
import { rightLook } from '@/lib/rights'
import type { Need } from '@/lib/server/api/description/call'
import type { Content, Description } from '@/lib/server/api/description/document'
import { curlFor, type ListedCall } from './calls'
import { Members } from './members'
import { Prose } from './prose'
import { formsOf, type Schemas, typeInWords } from './shape'

function needInWords(need: Need): string {
  if (need === 'admin') return 'For admins.'
  if (need === 'author') return 'For authors and admins.'
  if (need === 'editor') return 'For those who may edit any workflow.'
  return `Needs the right “${rightLook[need].label}”.`
}

export function CallDetails({ call, api }: { call: ListedCall; api: Description }): ReactNode {
  const { description, security, parameters, requestBody, responses, 'x-needs': needs = [] } = call
  const { schemas } = api.components
  const curl = curlFor(call, api.servers[0]?.url ?? '')
  const [success, ...errors] = Object.entries(responses)
  const members = parameters.map((parameter) => ({
    ...parameter,
    name: parameter.in === 'header' ? `${parameter.name} (header)` : parameter.name,
    isRequired: parameter.required,
  }))
  return (
    <div className="grid grid-cols-1 gap-4 border-t px-4 pt-3 pb-4">
      {(description || needs.length > 0) && (
        <p>
          <Prose>{[description, ...needs.map(needInWords)].filter(Boolean).join(' ')}</Prose>
        </p>
      )}
      <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted-foreground">
        {security.length > 0 ? 'Scopes' : 'Needs no API key.'}
        {security.map(({ key: [scope] }) => (
          <Badge key={scope} title={scopeLook[scope].label}>
            {scope}
          </Badge>
        ))}
      </p>
      <Part title="Example" action={<CopyButton value={curl} label="Copy command" />}>
        <CodeBlock>{curl}</CodeBlock>
      </Part>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          {members.length > 0 && (
            <Part title="Parameters">
              <Members forms={[members]} schemas={schemas} isInput />
            </Part>
          )}
          {requestBody && (
            <Part title={requestBody.required ? 'Body' : 'Body, optional'}>
              <Payload {...requestBody} schemas={schemas} isInput />
            </Part>
          )}
          <Part title="Other replies">
            <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1 text-xs">
              {errors.map(([status, error]) => (
                <div key={status} className="contents">
                  <dt className="font-mono font-medium">{status}</dt>
                  <dd className="wrap-anywhere text-muted-foreground">
                    <Prose>{error.description}</Prose>
                  </dd>
                </div>
              ))}
            </dl>
          </Part>
        </div>
        {success && (
          <Part title={`Reply, ${success[0]}`}>
            <Payload {...success[1]} schemas={schemas} isInput={false} />
          </Part>
        )}
      </div>
    </div>
  )
}

function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div>
      <div className="mb-1.5 flex items-center justify-between">
        <h3 className="font-medium">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  )
}

interface PayloadProps {
  description?: string
  content?: Content
  schemas: Schemas
  isInput: boolean
}

function Payload({ description, content, schemas, isInput }: PayloadProps): ReactNode {
  const schema = content?.['application/json']?.schema
  const forms = schema ? formsOf(schema, schemas) : []
  if (forms.length > 0) return <Members forms={forms} schemas={schemas} isInput={isInput} />
  const kind = schema && (typeInWords(schema, schemas) === 'object' ? 'A JSON object.' : 'Any JSON.')
  return (
    <p className="text-xs text-muted-foreground">
      <Prose>{schema?.description ?? kind ?? description ?? ''}</Prose>
    </p>
  )
}
